#include "host/process/parcel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union control_message {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(PARCEL_MAX_FILES * sizeof(int))];
} control_message;

bool parcel_send(int socket, const void *bytes, size_t size, const parcel_files *files) {
    const size_t file_bytes = files->count * sizeof(int);
    control_message control = {.bytes = {0}};
    control.header.cmsg_len = CMSG_LEN(file_bytes);
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(&control.header), files->items, file_bytes);
    for (size_t sent = 0; sent < size;) {
        struct iovec rest = {(char *)bytes + sent, size - sent};
        const bool has_files = sent == 0 && files->count > 0;
        const struct msghdr message = {.msg_iov = &rest,
                                       .msg_iovlen = 1,
                                       .msg_control = has_files ? control.bytes : NULL,
                                       .msg_controllen = has_files ? CMSG_SPACE(file_bytes) : 0};
        const ssize_t count = sendmsg(socket, &message, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool parcel_receive(int socket, void *bytes, size_t size, parcel_files *files) {
    *files = (parcel_files){0};
    for (size_t received = 0; received < size;) {
        control_message control = {.bytes = {0}};
        struct iovec rest = {(char *)bytes + received, size - received};
        struct msghdr message = {.msg_iov = &rest,
                                 .msg_iovlen = 1,
                                 .msg_control = control.bytes,
                                 .msg_controllen = received == 0 ? sizeof control.bytes : 0};
        const ssize_t count = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            parcel_close(files);
            return false;
        }
        if (count > 0 && message.msg_controllen > 0 && control.header.cmsg_type == SCM_RIGHTS) {
            files->count = (control.header.cmsg_len - CMSG_LEN(0)) / sizeof(int);
            memcpy(files->items, CMSG_DATA(&control.header), files->count * sizeof(int));
        }
        received += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void parcel_close(parcel_files *files) {
    while (files->count > 0) {
        (void)close(files->items[--files->count]);
    }
}
