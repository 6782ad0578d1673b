/* The program's commands. */
#pragma once

#include "cli/options.h"

#include <strand/channel.h>

extern const Command play_command;
extern const Command run_command;
extern const Command check_command;
extern const Command channels_command;
extern const Command vehicles_command;
extern const Command landscape_command;
extern const Command wheel_command;
extern const Command reference_command;

/* Ends with NULL. */
extern const Command *const commands[];

/* Writes a channel's labels, or an input's range, or nothing. */
void describe_channel_values(const strand_channel_info *info, char *out, size_t size);
