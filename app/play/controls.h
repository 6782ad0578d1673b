/* Keyboard, mouse and gamepad, read from events so that no short press is lost. */
#pragma once

#include <SDL3/SDL.h>

/* The first four are held; the others happen once for each press. */
typedef enum Wish {
    WISH_THROTTLE,
    WISH_BRAKE,
    WISH_LEFT,
    WISH_RIGHT,
    WISH_HAND_OVER,
    WISH_REVERSE,
    WISH_SELECTOR_UP,
    WISH_SELECTOR_DOWN,
    WISH_LOCKS,
    WISH_NEXT_SEAT,
    WISH_NEXT_CAMERA,
    WISH_DIRECTED_CAMERA,
    WISH_PAUSE,
    WISH_REWIND,
    WISH_RESET,
    WISH_QUICK_SAVE,
    WISH_QUICK_LOAD,
    WISH_SCREENSHOT,
    WISH_INSTRUMENTS,
    WISH_MUTE,
    WISH_FULL_SCREEN,
    WISH_HELP,
    WISH_LEAVE,
    WISH_CLOSE,
    WISH_NONE
} Wish;

enum { HELD_WISHES = WISH_RIGHT + 1, KEYS_PER_WISH = 2 };

/* Starts as `{0}`. */
typedef struct Controls {
    bool down[HELD_WISHES][KEYS_PER_WISH];
    bool tapped[HELD_WISHES];
    SDL_Gamepad *gamepad;
    double axes[SDL_GAMEPAD_AXIS_COUNT]; /* beyond their dead zones, from -1 or 0 to 1 */
    double drag_x, drag_y, scroll;       /* of the mouse: points, and notches */
    const char *notice;                  /* A gamepad has come or gone; the reader clears it. */
} Controls;

/* What a driver asks for in one frame. */
typedef struct Demand {
    double steering, throttle, brake;
    bool by_keys; /* Keys are all or nothing, so the controls must be eased towards these. */
    double turn, rise, zoom; /* of the orbit camera, as strand_show_orbit takes them */
} Demand;

/* Returns the wish that the event makes, if it is one that happens once. */
Wish controls_take_event(Controls *controls, const SDL_Event *event);

/* Forgets the frame's taps and mouse movement. */
Demand controls_demand(Controls *controls, double elapsed);

void controls_close(Controls *controls);

/* Lines of "keys<TAB>what they do", with the gamepad's buttons while there is one. */
void controls_help(const Controls *controls, char *out, size_t size);
