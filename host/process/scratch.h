/* The run's temporary folder, which has one user at a time. The supervisor names it, so that it can
 * remove what a killed worker left there. */
#ifndef AIV_HOST_PROCESS_SCRATCH_H
#define AIV_HOST_PROCESS_SCRATCH_H

#include "host/base/error.h"

/* Call it before forking. Only the first call counts. */
void scratch_choose_name(void);
/* For a forked process that is to have a folder of its own. */
void scratch_forget_name(void);

/* An empty private folder in $TMPDIR, as an absolute path; NULL and an error if there can be none.
 */
const char *scratch_create(aiv_error *error);
/* Does nothing if there is no folder. A signal handler may call it. */
void scratch_remove(void);

#endif
