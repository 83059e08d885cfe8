/* The temporary files that exist now, so that a cancelled run can remove them. The list
 * is shared with the processes that are forked later, and so outlives one that is killed. */
#ifndef AIV_BASE_TEMPORARY_H
#define AIV_BASE_TEMPORARY_H

/* Call it before a fork. */
void aiv_temporaries_share(void);
/* For a forked process that is to have an empty list of its own. */
void aiv_temporaries_separate(void);

/* The list has room for a few paths at a time. One that does not fit is left out. */
void aiv_temporary_add(const char *path);
/* For when the caller has removed or renamed it. */
void aiv_temporary_forget(const char *path);

/* Removes the files, and empties the list. A signal handler may call it. */
void aiv_temporaries_remove(void);

#endif
