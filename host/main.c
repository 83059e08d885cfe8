#include "host/cli/command.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

/* By default an idle OpenMP thread spins for milliseconds. On a busy machine that starves the
 * thread it waits for, and a suite of small cases takes tens of times as long. The runtime reads
 * its settings before main, so changing them takes a fresh start; if that fails, this one carries
 * on. */
static void restart_without_spinning(char **argv) {
    if (getenv("OMP_WAIT_POLICY") == NULL && setenv("OMP_WAIT_POLICY", "passive", 0) == 0) {
        (void)setenv("GOMP_SPINCOUNT", "1000", 0); /* enough to bridge back-to-back regions */
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the kernel hands it over. */
        (void)execv((const char *)getauxval(AT_EXECFN), argv);
    }
}

int main(int argc, char **argv) {
    /* --in-process is for debuggers and the like, which may not follow a restart. */
    if (argc > 1 && !cli_has_word(argv + 1, "--in-process")) {
        restart_without_spinning(argv);
    }
    return (int)cli_main(argc, argv);
}
