/* Sorts bodies and shafts into the sets that are stepped together. */
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace strand
{

class Partition
{
public:
    /* Members count from 0. One of weight 0 never joins others. */
    explicit Partition(std::vector<size_t> member_weights)
        : weights(std::move(member_weights)), roots(weights.size()), sets(weights.size())
    {
        std::iota(roots.begin(), roots.end(), 0);
    }

    void join(size_t a, size_t b)
    {
        if (weights[a] > 0 && weights[b] > 0) {
            const size_t first = root_of(a);
            const size_t second = root_of(b);
            roots[std::max(first, second)] = std::min(first, second);
        }
    }

    /* Numbers the sets, and returns how many there are. Light ones share a number until together
     * they weigh `enough`. */
    size_t number(size_t enough)
    {
        std::vector<size_t> totals(weights.size());
        for (size_t i = 0; i < weights.size(); i++) {
            totals[root_of(i)] += weights[i];
        }
        size_t last = 0;
        size_t filled = 0;
        for (size_t i = 0; i < weights.size(); i++) {
            if (totals[i] > 0 && filled >= enough) {
                last++;
                filled = 0;
            }
            filled += totals[i];
            sets[i] = root_of(i) == i ? last : sets[root_of(i)];
        }
        return last + 1;
    }

    size_t set_of(size_t member) const
    {
        return sets[member];
    }

    /* Of what acts between two members. */
    size_t set_of(size_t a, size_t b) const
    {
        return sets[weights[a] > 0 ? a : b];
    }

private:
    size_t root_of(size_t member)
    {
        while (roots[member] != member) {
            member = roots[member] = roots[roots[member]];
        }
        return member;
    }

    std::vector<size_t> weights, roots, sets;
};

} // namespace strand
