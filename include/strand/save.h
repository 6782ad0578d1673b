/* Saving a world, soil included, so that it goes on bit for bit. */
#ifndef STRAND_SAVE_H
#define STRAND_SAVE_H

#include <strand/types.h>

STRAND_BEGIN

/* A world's state at one step. It shares the soil's tiles with the world until they are written, so
 * it is cheap however far the vehicle has driven. It may outlive its world. */
typedef struct strand_save strand_save;

STRAND_API strand_status strand_world_save(strand_world *world, strand_save **save,
                                           strand_error *error);

/* The world must have been built like the one that was saved; otherwise it is left untouched.
 * Ids stay valid, but for those of obstacles that the save doesn't hold. */
STRAND_API strand_status strand_world_restore(strand_world *world, const strand_save *save,
                                              strand_error *error);

STRAND_API void strand_save_destroy(strand_save *save);

/* The time at which it was made, s. */
STRAND_API double strand_save_time(const strand_save *save);

/* A write that fails or is interrupted leaves an earlier file of that name whole. */
STRAND_API strand_status strand_save_write(const strand_save *save, const char *path,
                                           strand_error *error);

/* Refuses a file that is truncated, damaged or of a newer format. */
STRAND_API strand_status strand_save_read(const char *path, strand_save **save,
                                          strand_error *error);

/* Adds bytes to what identifies this world's model, so that it refuses the saves of a world that
 * was given others. A scenario adds what it says; a host may add its level's name. */
STRAND_API strand_status strand_world_identify(strand_world *world, const void *bytes, size_t size,
                                               strand_error *error);

STRAND_END
#endif
