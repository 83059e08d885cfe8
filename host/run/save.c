#include "host/run/save.h"

#include "host/base/output.h"
#include "host/run/trial.h"

#include <string.h>

/* Leaves room for a hash and an extension within the usual limit of 255 bytes. */
enum { KEPT_BYTES = 220 };

void save_file_name(const char *text, char name[RUN_FOLDER_BYTES]) {
    size_t used = 0;
    const char *at = text;
    for (; *at != '\0' && used < KEPT_BYTES; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte == 0x7F || byte == '/' || byte == '%' ||
            (byte == '.' && at == text)) {
            used += (size_t)snprintf(name + used, 4, "%%%02X", byte);
        } else {
            name[used++] = *at;
        }
    }
    name[used] = '\0';
    if (*at != '\0' || used == 0) {
        while (used > 0 && (unsigned char)name[used - 1] >= 0x80) {
            used--; /* so as not to cut a character in two */
        }
        (void)snprintf(name + used, RUN_FOLDER_BYTES - used, "%%~%016jx",
                       (uintmax_t)judge_digest_bytes(text, strlen(text)));
    }
}

static bool save_output(trial *t, const char *folder, int32_t i) {
    char name[RUN_FOLDER_BYTES];
    save_file_name(trial_output_name(t, i), name);
    const char *path = aiv_arena_printf(t->c.arena, "%s/%s.npy", folder, name);
    if (suite_reads(t->runner->suite, path)) {
        return aiv_fail(
            &t->error, aiv_whole_file(path),
            "--out would overwrite this file, which is an input; choose another folder");
    }
    return aiv_tensor_file_write(path, &t->call.outputs[i], &t->error);
}

bool trial_save_outputs(trial *t) {
    const char *out = t->runner->settings->out;
    if (out == NULL) {
        return true;
    }
    trial_enter(t, PHASE_WRITE);
    const char *folder = aiv_arena_printf(t->c.arena, "%s/%s", out, t->job->folder);
    bool saved = aiv_make_folders(folder, &t->error);
    for (int32_t i = 0; saved && trial_output_name(t, i) != NULL; i++) {
        saved = !t->call.outputs[i].present || save_output(t, folder, i);
    }
    return saved;
}
