#include "cli/progress.h"

#include "base/system.h"
#include "base/text.h"

#include <math.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

Progress progress_start(double time)
{
    const double now = system_seconds();
    return (Progress){.on = isatty(STDERR_FILENO), .began = now, .drawn = -INFINITY, .from = time};
}

/* A line that wraps cannot be erased. */
static int terminal_columns(void)
{
    enum { USUAL = 80 };
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : USUAL;
}

void progress_show(Progress *progress, double time, double end, const char *label)
{
    enum { BAR = 24 };
    const double interval = 0.1; /* s */
    const double now = progress->on ? system_seconds() : 0;
    if (!progress->on || now - progress->drawn < interval) {
        return;
    }
    progress->drawn = now;
    const double pace = (time - progress->from) / fmax(now - progress->began, 1e-6);
    char line[256] = "";
    if (isfinite(end) && end > progress->from) {
        const double share = (time - progress->from) / (end - progress->from);
        for (int i = 0; i < BAR; i++) {
            text_append(line, sizeof line, "%s%c", i ? "" : "[", i < share * BAR ? '#' : '.');
        }
        text_append(line, sizeof line, "] %3.0f%%  %.1f of %.1f s", 100 * share, time, end);
    } else {
        text_append(line, sizeof line, "%.1f s", time);
    }
    text_append(line, sizeof line, "  %.1fx real time  %s", pace, label);
    (void)fprintf(stderr, ERASE_LINE "%.*s", terminal_columns() - 1, line);
}

void progress_clear(Progress *progress)
{
    if (progress->on) {
        (void)fputs(ERASE_LINE, stderr);
    }
}
