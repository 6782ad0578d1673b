/* A show's cameras, and the director that lets scenes choose them. Include <strand/show.h>. */
#ifndef STRAND_SHOW_CAMERA_H
#define STRAND_SHOW_CAMERA_H

#include <strand/types.h>

STRAND_BEGIN

struct strand_show;

typedef enum strand_view {
    STRAND_VIEW_DIRECTED = -1, /* Whichever the director has chosen. */
    STRAND_VIEW_CHASE = 0,     /* Behind the subject. */
    STRAND_VIEW_DRIVER,
    STRAND_VIEW_DRONE,  /* Through its gimbal. */
    STRAND_VIEW_CANOPY, /* Canopy and pilot, with the boat beyond. */
    STRAND_VIEW_ORBIT,  /* Round the subject, moved by strand_show_orbit. */
    STRAND_VIEW_MIRROR, /* The driver's wing mirror. */
    STRAND_VIEW_SIDE,   /* Travels beside the subject. */
    STRAND_VIEW_FIXED,  /* Stands still, and pans and zooms after the subject. */
    STRAND_VIEW_BOAT,   /* Ahead of the boat, looking back along the line. */
    STRAND_VIEW_PILOT,  /* Close beside the pilot. */
    STRAND_VIEW_ESCORT, /* Flies with the drone, and looks at it. */
    STRAND_VIEW_UNDERWATER
} strand_view;

/* The views' names in their order, ending with NULL. */
STRAND_API const char *const *strand_view_labels(void);

typedef struct strand_camera {
    strand_pose pose; /* It looks along its X, with its Z up and its Y to the left. */
    double fov;       /* rad, from the picture's bottom to its top */
    double nearest;   /* m: nothing closer needs drawing */
    int32_t view;     /* strand_view */
    uint32_t hides;   /* It doesn't see instances with any of these strand_instance_flags. */
    bool mirrored;    /* Draw as usual, then show the picture flipped left to right. */
    bool underwater;
} strand_camera;

/* False if the world lacks what the view needs. Chase, orbit, side and fixed always exist. */
STRAND_API bool strand_show_camera(const struct strand_show *show, int32_t view,
                                   strand_camera *camera);

/* The main picture's view: the host's choice, or else the director's. Its camera exists. */
STRAND_API int32_t strand_show_view(const struct strand_show *show);

/* Overrides the director until STRAND_VIEW_DIRECTED is chosen. A view that this world lacks is
 * refused, with those that it has. */
STRAND_API strand_status strand_show_set_view(struct strand_show *show, int32_t view,
                                              strand_error *error);

/* Moves the orbit camera at once: counter-clockwise and upward in radians, and away by a factor. */
STRAND_API void strand_show_orbit(struct strand_show *show, double turn, double rise, double zoom);

/* Adds the extension "camera", whose inputs direct every show of the world and are saved with it:
 * `camera.view`, `.subject`, `.subject_number`, `.distance`, `.bearing_deg`, `.height`,
 * `.fov_deg`, `.x`, `.y`, `.z`, `.inset_driver`, `.inset_drone` and `.inset_mirror`. Nothing
 * physical reads them. */
STRAND_API strand_status strand_show_add_director(strand_world *world, strand_error *error);

STRAND_END
#endif
