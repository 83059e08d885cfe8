/* aivsim advise --patch. */
#ifndef AIV_HOST_CLI_ADVISE_PATCH_H
#define AIV_HOST_CLI_ADVISE_PATCH_H

#include "host/cli/session.h"

/* Writes the patch, if the option is given, and runs the cases on the edited sources to see that
 * they pass. A program is not built again, so `can_run` is false for it. */
cli_exit cli_advise_patch(session *s, const advice_list *all, bool can_run);

#endif
