#include "host/base/output.h"

#include "host/base/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_MODE = 0666, FOLDER_MODE = 0777 };

static bool copy_path(char copy[PATH_MAX], const char *path) {
    if (snprintf(copy, PATH_MAX, "%s", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

static void forget_temporary(aiv_output *output) {
    aiv_temporary_forget(output->temporary);
    output->temporary[0] = '\0';
}

/* Not by mkstemp, whose files ignore the umask and exist before their name can be noted. */
static int open_beside(aiv_output *output) {
    char path[PATH_MAX];
    uint64_t unique = 0;
    (void)!getrandom(&unique, sizeof unique, 0);
    if (snprintf(output->temporary, PATH_MAX, "%s/.aivsim-%016jx",
                 dirname(memcpy(path, output->path, PATH_MAX)), (uintmax_t)unique) >= PATH_MAX) {
        output->temporary[0] = '\0';
        errno = ENAMETOOLONG;
        return -1;
    }
    aiv_temporary_add(output->temporary);
    return open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
}

/* Standard output or error, if that is where `file` leads; replacing it would lose their text. */
static int standard_stream_of(const struct stat *file) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; ++descriptor) {
        struct stat stream;
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

static int open_descriptor(aiv_output *output, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return copy_path(output->path, path) ? open_beside(output) : -1;
    }
    const int standard = standard_stream_of(&old);
    if (standard >= 0 || !S_ISREG(old.st_mode)) {
        output->in_place = copy_path(output->path, path);
        return standard >= 0 ? fcntl(standard, F_DUPFD_CLOEXEC, 0)
                             : open(path, O_WRONLY | O_CLOEXEC);
    }
    if (access(path, W_OK) != 0 || realpath(path, output->path) == NULL) {
        return -1;
    }
    const int descriptor = open_beside(output);
    if (descriptor >= 0) {
        (void)fchmod(descriptor, old.st_mode & FOLDER_MODE);
    }
    return descriptor;
}

static bool fail_to_write(aiv_output *output, const char *path, aiv_error *error) {
    const int cause = errno != 0 ? errno : EIO;
    aiv_output_abandon(output);
    return aiv_fail(error, aiv_whole_file(path), "cannot write: %s", strerror(cause));
}

bool aiv_output_open(aiv_output *output, const char *path, aiv_error *error) {
    *output = (aiv_output){0};
    const int descriptor = open_descriptor(output, path);
    if (descriptor < 0) {
        return fail_to_write(output, path, error);
    }
    output->stream = fdopen(descriptor, output->in_place ? "wb" : "w+b");
    if (output->stream == NULL) {
        (void)close(descriptor);
        return fail_to_write(output, path, error);
    }
    return true;
}

bool aiv_output_commit(aiv_output *output, aiv_error *error) {
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        return fail_to_write(output, output->path, error);
    }
    const bool closed = fclose(output->stream) == 0;
    output->stream = NULL;
    if (!closed || (!output->in_place && rename(output->temporary, output->path) != 0)) {
        return fail_to_write(output, output->path, error);
    }
    forget_temporary(output);
    return true;
}

void aiv_output_abandon(aiv_output *output) {
    if (output->stream != NULL) {
        (void)fclose(output->stream);
        output->stream = NULL;
    }
    if (output->temporary[0] != '\0') {
        (void)unlink(output->temporary);
        forget_temporary(output);
    }
}

FILE *aiv_output_detach(aiv_output *output) {
    FILE *stream = output->stream;
    output->stream = NULL;
    aiv_output_abandon(output);
    return stream;
}

static bool make_folder(const char *path) {
    struct stat found;
    if (mkdir(path, FOLDER_MODE) == 0) {
        return true;
    }
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    const bool exists = stat(path, &found) == 0 && S_ISDIR(found.st_mode);
    errno = cause;
    return exists;
}

bool aiv_make_folders(const char *path, aiv_error *error) {
    char parent[PATH_MAX];
    bool made = copy_path(parent, path);
    for (char *at = parent; made && *at != '\0'; ++at) {
        if (*at == '/' && at != parent) {
            *at = '\0';
            made = make_folder(parent);
            *at = '/';
        }
    }
    return (made && make_folder(path)) ||
           aiv_fail(error, aiv_whole_file(path), "cannot create the folder: %s", strerror(errno));
}
