#include "host/run/save.h"

#include "host/base/output.h"
#include "host/base/path.h"
#include "host/run/trial.h"

#include <dirent.h>
#include <string.h>
#include <unistd.h>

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

static const char *folder_of(const trial *t) {
    return aiv_arena_printf(t->c.arena, "%s/%s", t->runner->settings->out, t->job->folder);
}

static const char *path_for(const trial *t, const char *output) {
    char name[RUN_FOLDER_BYTES];
    save_file_name(output, name);
    return aiv_arena_printf(t->c.arena, "%s/%s.npy", folder_of(t), name);
}

/* False if there was no such file. One that a case reads stays. */
static bool remove_file(const trial *t, const char *path) {
    return !suite_reads(t->runner->suite, path) && unlink(path) == 0;
}

static bool remove_output(const trial *t, const char *output) {
    return remove_file(t, path_for(t, output));
}

static bool saves_outputs(const trial *t) {
    return t->runner->settings->out != NULL && t->runner->settings->mode != RUN_TILE;
}

void trial_remove_unknown_outputs(const trial *t) {
    DIR *folder = saves_outputs(t) ? opendir(folder_of(t)) : NULL;
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(folder)) != NULL;) {
        if (aiv_path_has_extension(entry->d_name, ".npy")) {
            (void)remove_file(t,
                              aiv_arena_printf(t->c.arena, "%s/%s", folder_of(t), entry->d_name));
        }
    }
    (void)closedir(folder);
}

void trial_remove_outputs(const trial *t) {
    if (!saves_outputs(t) || t->infers_shapes) {
        return;
    }
    for (const op_param *param = t->call.op->outputs; param->name != NULL; param++) {
        /* An earlier run may have had a longer list. */
        for (int32_t i = 0;
             param->is_list &&
             remove_output(t, aiv_arena_printf(t->c.arena, "%s[%d]", param->name, i));) {
            i++;
        }
    }
    for (int32_t i = 0; i < t->call.outputs.count; i++) {
        (void)remove_output(t, t->call.outputs.items[i].name);
    }
}

static bool save_output(trial *t, const op_tensor *output) {
    const char *path = path_for(t, output->name);
    if (suite_reads(t->runner->suite, path)) {
        return aiv_fail(
            &t->error, aiv_whole_file(path),
            "--out would overwrite this file, which is an input; choose another folder");
    }
    return aiv_tensor_file_write(path, &output->tensor, &t->error);
}

bool trial_save_outputs(trial *t) {
    if (t->runner->settings->out == NULL) {
        return true;
    }
    trial_enter(t, PHASE_WRITE);
    bool saved = aiv_make_folders(folder_of(t), &t->error);
    for (int32_t i = 0; saved && i < t->call.outputs.count; i++) {
        const op_tensor *output = &t->call.outputs.items[i];
        saved = !output->tensor.present || output->is_unnamed_update || save_output(t, output);
    }
    return saved;
}
