#include "show/hud/hud.h"

#include "base/settings.h"
#include "base/text.h"

#include <string.h>

/* The least room, in points, that the layout needs. */
static const double least_width = 1000.0;
static const double least_height = 640.0;

static const double inset_width = 204.0;
static const double letter_width = 0.56; /* of the label font's size, on average */

#define DEF strand_hud_def
static const strand_hud_def defaults = {.size = sizeof defaults,
                                        .width = 1280,
                                        .height = 720,
                                        .instruments = true,
                                        .insets = true,
                                        .frame_ms = -1,
                                        .gpu_ms = -1,
                                        .physics_ms = -1,
                                        .gpu_load = -1,
                                        .gpu_memory_mb = -1,
                                        .gpu_celsius = -1};
static const strand_setting settings[] = {
    INTEGER_SETTING(width, "", 1, 65536, "The picture's width in pixels"),
    INTEGER_SETTING(height, "", 1, 65536, "The picture's height in pixels"),
    FLAG_SETTING(instruments, "Whether the instruments are shown"),
    FLAG_SETTING(insets, "Whether the insets that the director asks for are shown"),
    NUMBER_SETTING(frame_ms, "ms", -1e9, 1e9, "The time of a frame, or negative to leave it out"),
    NUMBER_SETTING(gpu_ms, "ms", -1e9, 1e9, "The graphics card's time in a frame"),
    NUMBER_SETTING(physics_ms, "ms", -1e9, 1e9, "The physics' time in a frame"),
    NUMBER_SETTING(gpu_load, "", -1e9, 1, "The graphics card's load"),
    NUMBER_SETTING(gpu_memory_mb, "MB", -1e9, 1e9, "The graphics card's memory in use"),
    NUMBER_SETTING(gpu_celsius, "°C", -1e9, 1e9, "The graphics card's temperature"),
    TEXT_SETTING(help, "Lines of a key, a tab and what the key does"),
    TEXT_SETTING(notice, "One line to show"),
    TEXT_SETTING(scene, "The name of the scene that is playing")};
static const strand_schema schema = SCHEMA("hud", defaults, settings);

const strand_schema *strand_hud_schema(void)
{
    return &schema;
}

static double text_width(const char *text, double size)
{
    return letter_width * size * (double)strlen(text);
}

static void draw_title(Sheet *sheet, const char *scene)
{
    char clock[32];
    const long seconds = (long)sheet->cast->time;
    text_format(clock, sizeof clock, "%ld:%02ld", seconds / 60, seconds % 60);
    const Words words = words_of(scene ? scene : "");
    const char *name = words.text;
    const double clock_width = 0.6 * 13.0 * (double)strlen(clock);
    const double name_width = name[0] ? text_width(name, 14.0) + 14.0 : 0.0;
    sheet_panel(sheet, (Rect){MARGIN, MARGIN, 24.0 + clock_width + name_width, 30.0});
    sheet_text(sheet, MARGIN + 12.0, MARGIN + 20.0,
               (Type){STRAND_FONT_FIGURES, 13.0, STRAND_ALIGN_LEFT, ink_label}, clock);
    sheet_text(sheet, MARGIN + 24.0 + clock_width, MARGIN + 20.0,
               (Type){STRAND_FONT_LABEL, 14.0, STRAND_ALIGN_LEFT, ink_figure}, name);
}

static void draw_timing(Sheet *sheet, const strand_hud_def *def)
{
    const struct {
        const char *label, *unit;
        double value;
        int decimals;
    } rows[] = {{"Frame", "ms", def->frame_ms, 1},       {"GPU", "ms", def->gpu_ms, 1},
                {"Physics", "ms", def->physics_ms, 1},   {"Card", "%", 100.0 * def->gpu_load, 0},
                {"Memory", "MB", def->gpu_memory_mb, 0}, {"Heat", "°C", def->gpu_celsius, 0}};
    int count = 0;
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        count += rows[r].value >= 0.0;
    }
    if (count == 0) {
        return;
    }
    const Rect panel = {MARGIN, MARGIN + 30.0 + GAP, 136.0, 12.0 + 16.0 * count};
    sheet_panel(sheet, panel);
    Rect row = {panel.x + 12.0, panel.y + 18.0, panel.width - 18.0, 0};
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        if (rows[r].value >= 0.0) {
            sheet_reading(sheet, row, rows[r].label, figure_of(rows[r].value, rows[r].decimals),
                          rows[r].unit);
            row.y += 16.0;
        }
    }
}

static double draw_inset(Sheet *sheet, strand_view view, double top, double height)
{
    const Rect frame = {sheet->width - MARGIN - inset_width, top, inset_width, height};
    const char *name = strand_view_labels()[view];
    sheet_panel(sheet, frame);
    sheet_inset(sheet, (Rect){frame.x + 2.0, frame.y + 2.0, frame.width - 4.0, frame.height - 4.0},
                view);
    sheet_box(sheet,
              (Rect){frame.x + 6.0, frame.y + 6.0, text_width(name, LABEL_SIZE) + 10.0, 16.0}, 4.0,
              ink_panel);
    sheet_text(sheet, frame.x + 11.0, frame.y + 17.5, label_type(STRAND_ALIGN_LEFT, ink_figure),
               name);
    return top + height + GAP;
}

/* Returns the height at which the column goes on. */
static double draw_insets(Sheet *sheet, const Cameras *cameras)
{
    const Direction *direction = &cameras->direction;
    const int32_t shown = cameras_main_view(cameras);
    const struct {
        strand_view view;
        bool wanted;
        double height;
    } insets[] = {
        {STRAND_VIEW_MIRROR, direction->inset_mirror >= 0.5 || shown == STRAND_VIEW_DRIVER, 84.0},
        {STRAND_VIEW_DRIVER, direction->inset_driver >= 0.5, 116.0},
        {STRAND_VIEW_DRONE, direction->inset_drone >= 0.5, 116.0}};
    double top = MARGIN;
    for (size_t i = 0; i < COUNT_OF(insets); i++) {
        if (insets[i].wanted && cameras->exists[insets[i].view] &&
            (int32_t)insets[i].view != shown) {
            top = draw_inset(sheet, insets[i].view, top, insets[i].height);
        }
    }
    return top;
}

/* Only the instruments of what the picture is about are shown. */
static void draw_instruments(Sheet *sheet, const Cameras *cameras)
{
    const Cast *cast = sheet->cast;
    const int32_t view = cameras_main_view(cameras);
    const SubjectKind subject = (SubjectKind)cameras->direction.subject;
    const bool at_sea =
        cast->boats.count &&
        (view == STRAND_VIEW_CANOPY || view == STRAND_VIEW_BOAT || view == STRAND_VIEW_PILOT ||
         subject == SUBJECT_BOAT || subject == SUBJECT_CANOPY || subject == SUBJECT_PILOT ||
         cast->vehicles.count == 0);
    if (at_sea) {
        double bottom = sheet->height - MARGIN;
        if (cast->parasails.count) {
            bottom = hud_parasail(sheet, cast->parasails.items, bottom) - GAP;
        }
        hud_boat(sheet, cast->boats.items, bottom);
    } else if (cast->vehicles.count && view != STRAND_VIEW_ESCORT && subject <= SUBJECT_VEHICLE) {
        hud_vehicle(sheet, cameras_vehicle(cameras, cast));
    }
}

static void draw_help(Sheet *sheet, const char *help)
{
    enum { MOST_ROWS = 28 };
    int rows = 0;
    for (const char *line = help; *line && rows < MOST_ROWS; rows++) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    const double height = 2.0 * MARGIN + (ROW + 2.0) * rows;
    const Rect panel = {0.5 * sheet->width - 270.0, 0.5 * (sheet->height - height), 540.0, height};
    sheet_box(sheet, panel, 10.0, (Ink){ink_panel.red, ink_panel.green, ink_panel.blue, 0.9F});
    for (int row = 0; row < rows; row++) {
        char key[128];
        char meaning[128];
        const int length = (int)strcspn(help, "\n");
        const int split = (int)strcspn(help, "\t\n");
        text_format(key, sizeof key, "%.*s", split, help);
        text_format(meaning, sizeof meaning, "%.*s", split < length ? length - split - 1 : 0,
                    help + split + (split < length));
        const double y = panel.y + MARGIN + 14.0 + (ROW + 2.0) * row;
        sheet_text(sheet, panel.x + 210.0, y,
                   (Type){STRAND_FONT_BOLD, 12.5, STRAND_ALIGN_RIGHT, ink_cyan}, key);
        sheet_text(sheet, panel.x + 226.0, y,
                   (Type){STRAND_FONT_LABEL, 12.0, STRAND_ALIGN_LEFT, ink_figure}, meaning);
        help += length + (help[length] == '\n');
    }
}

static void draw_notice(Sheet *sheet, const char *notice)
{
    const double width = lesser(text_width(notice, 13.0) + 28.0, sheet->width);
    sheet_panel(sheet, (Rect){0.5 * (sheet->width - width), MARGIN, width, 30.0});
    sheet_text(sheet, 0.5 * sheet->width, MARGIN + 20.0,
               (Type){STRAND_FONT_LABEL, 13.0, STRAND_ALIGN_CENTER, ink_figure}, notice);
}

void hud_lay_out(Sheet *sheet, const Cast *cast, const Cameras *cameras, const strand_hud_def *def)
{
    sheet->items.count = 0;
    sheet->failed = false;
    sheet->cast = cast;
    sheet->scale = lesser(def->width / least_width, def->height / least_height);
    sheet->width = def->width / sheet->scale;
    sheet->height = def->height / sheet->scale;

    const double top = def->insets ? draw_insets(sheet, cameras) : MARGIN;
    if (def->instruments) {
        draw_title(sheet, def->scene);
        draw_timing(sheet, def);
        draw_instruments(sheet, cameras);
        if (cast->drones.count) {
            hud_drone(sheet, cast->drones.items,
                      (Rect){sheet->width - MARGIN - inset_width, top, inset_width, 0});
        }
    }
    if (def->help && def->help[0]) {
        draw_help(sheet, def->help);
    }
    if (def->notice && def->notice[0]) {
        draw_notice(sheet, def->notice);
    }
}
