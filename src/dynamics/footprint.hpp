/* The memory that a mechanism's step reads. A few vehicles fill the cache, and Chrono's objects are
 * too scattered for the processor to foresee, so each is fetched while the one before is solved. */
#pragma once

#include "base/prefetch.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace strand
{

class Footprint
{
public:
    void add(const void *start, size_t size)
    {
        const char *bytes = static_cast<const char *>(start);
        for (size_t at = 0; at < size; at += CACHE_LINE - address(bytes + at) % CACHE_LINE) {
            lines.push_back(bytes + at);
        }
    }

    template <class Item> void add(const Item &item)
    {
        add(&item, sizeof item);
    }

    /* Of an object's members, from one to another. */
    template <class First, class Last> void add_from_to(const First &first, const Last &last)
    {
        add(&first, address(&last + 1) - address(&first));
    }

    /* What a virtual call reads of an object. */
    void add_head(const void *object)
    {
        add(object, sizeof(void *));
    }

    template <class Items> void add_items(const Items &items)
    {
        add(items.data(), items.size() * sizeof(typename Items::value_type));
    }

    void finish()
    {
        const auto line = [](const void *place) { return address(place) / CACHE_LINE; };
        std::sort(lines.begin(), lines.end(), [&](auto a, auto b) { return line(a) < line(b); });
        const auto same = [&](auto a, auto b) { return line(a) == line(b); };
        lines.erase(std::unique(lines.begin(), lines.end(), same), lines.end());
    }

    Prefetch prefetch() const
    {
        return {lines.data(), lines.size()};
    }

private:
    static uintptr_t address(const void *place)
    {
        return reinterpret_cast<uintptr_t>(place);
    }

    std::vector<const void *> lines;
};

} // namespace strand
