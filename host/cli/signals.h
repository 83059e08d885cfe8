/* What the program does when it is cancelled or suspended. */
#ifndef AIV_HOST_CLI_SIGNALS_H
#define AIV_HOST_CLI_SIGNALS_H

/* From now on an interrupt ends the worker and removes the temporary files, and Ctrl-Z stops the
 * worker too. */
void cli_catch_signals(void);

#endif
