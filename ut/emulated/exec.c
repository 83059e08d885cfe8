/* Criterion starts this program again for each test. Under qemu, the kernel cannot run a program
 * of another processor, so this execve starts the emulator with it. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

__attribute__((visibility("default"))) int execve(const char *path, char *const argv[],
                                                  char *const envp[]) {
    const char *const words[] = {getenv("UT_EMULATOR"), "-0", argv[0], path, NULL};
    return (int)syscall(SYS_execve, words[0], words, envp);
}
