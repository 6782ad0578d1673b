#include "cli/cli.h"

#include <stdio.h>
#include <strand/types.h>

int cli_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return printf("strand %s\n", strand_version()) < 0;
}
