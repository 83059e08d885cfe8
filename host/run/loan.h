/* Cases that the Python module lends to a worker, with their tensors, in shared memory.
 *
 * The text is a case file in JSON, with two more keys. Each has an entry for each case.
 * `x-places` lists where each input lies, and then each expected tensor: the number of its file,
 * its offset, and whether the kernel may update it there. `x-launches` is for bare kernels; see
 * bare.h. */
#ifndef AIV_HOST_RUN_LOAN_H
#define AIV_HOST_RUN_LOAN_H

#include "host/process/parcel.h"
#include "host/run/suite.h"

/* What stands for the file's name in messages. */
#define LOAN_NAME "<call>"

/* The first file has the text and its tensors. With a second, the outputs are left there. Each
 * further one is an array of `aivsim.share`. */
enum { LOAN_INPUTS, LOAN_OUTPUTS };

/* The part of a job that says what is lent. All zeros for nothing. */
typedef struct run_loan {
    int64_t serial; /* changes with the text */
    int64_t text_at, text_bytes;
    bool wants_signature; /* the case is not run */
    parcel_files files;
} run_loan;

/* A worker's copy of the text. Start from zeros. */
typedef struct loan_text {
    int64_t serial;
    suite_file file;
    suite suite; /* of that one file */
    json_t *document;
} loan_text;

bool loan_text_read(loan_text *text, const run_loan *loan, aiv_error *error);
void loan_text_free(loan_text *text);

/* Makes the shared memory the source of the case's tensors. */
void loan_attach(const loan_text *text, const run_loan *loan, case_ref ref, aiv_case *c);
/* NULL unless the case is for a bare kernel. */
const json_t *loan_launch(const loan_text *text, case_ref ref);

#endif
