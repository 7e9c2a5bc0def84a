/* Preloaded into a server, this notes how to undo each write that has not been synced.
 *
 * It watches the files under $POWER_CUT_DISK/files. For each, undo/INODE is a hard link to it, and
 * undo/INODE.log has a record for every change since its last sync. disk.py applies them.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define AT_POSITION (-1)
#define SYNC_MICROSECONDS 1000

static char disk[PATH_MAX / 2], files[PATH_MAX];
static __typeof__(&write) real_write;

__attribute__((constructor)) static void begin(void) {
    snprintf(disk, sizeof disk, "%s", getenv("POWER_CUT_DISK"));
    snprintf(files, sizeof files, "%s/files/", disk);
    real_write = REAL(write);
}

struct watched {
    char handle[32], link[PATH_MAX], log[PATH_MAX];
};

static int is_watched(int fd, struct watched *file) {
    struct stat status;
    char start[PATH_MAX];
    ssize_t length = strlen(files);
    if (!length || fstat(fd, &status) || !S_ISREG(status.st_mode)) return 0;
    sprintf(file->handle, "/proc/self/fd/%d", fd);
    if (readlink(file->handle, start, length) != length || memcmp(start, files, length)) return 0;
    sprintf(file->link, "%s/undo/%ju", disk, (uintmax_t)status.st_ino);
    sprintf(file->log, "%s/undo/%ju.log", disk, (uintmax_t)status.st_ino);
    return 1;
}

static int locked(int log) {
    while (log >= 0 && flock(log, LOCK_EX))
        if (errno != EINTR) abort();
    return log;
}

static void read_old(int fd, struct watched *file, void *into, size_t count, off_t offset) {
    if (pread(fd, into, count, offset) == (ssize_t)count) return;
    /* Only for a write-only descriptor, since closing a second one would drop SQLite's locks. */
    int readable = open(file->handle, O_RDONLY);
    if (pread(readable, into, count, offset) != (ssize_t)count) abort();
    close(readable);
}

/* Append the file's size and the bytes about to be replaced. Gives the locked log, or -1. */
static int note(int fd, struct watched *file, off_t offset, size_t count) {
    int log = locked(open(file->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    if (log < 0) return -1;
    off_t logged = lseek(log, 0, SEEK_END);
    if (!logged) linkat(AT_FDCWD, file->handle, AT_FDCWD, file->link, AT_SYMLINK_FOLLOW);

    struct stat status;
    fstat(fd, &status);
    if (offset == AT_POSITION)
        offset = fcntl(fd, F_GETFL) & O_APPEND ? status.st_size : lseek(fd, 0, SEEK_CUR);
    size_t after = offset < status.st_size ? status.st_size - offset : 0;
    int64_t head[3] = {status.st_size, offset, count < after ? count : after};
    ssize_t length = sizeof head + head[2];
    char *record = memcpy(malloc(length), head, sizeof head);
    if (head[2]) read_old(fd, file, record + sizeof head, head[2], offset);
    int whole = real_write(log, record, length) == length;
    free(record);
    if (whole) return log;
    if (REAL(ftruncate)(log, logged)) abort();
    close(log);
    errno = ENOSPC;
    return -1;
}

static size_t total(const struct iovec *parts, int count) {
    size_t sum = 0;
    while (count--) sum += parts[count].iov_len;
    return sum;
}

#define UNDOABLE(type, name, parameters, arguments, offset, count) \
    type name parameters {                                         \
        static __typeof__(&name) real;                             \
        struct watched file;                                       \
        if (!real) real = REAL(name);                              \
        if (!is_watched(fd, &file)) return real arguments;         \
        int before = errno, log = note(fd, &file, offset, count);  \
        if (log < 0) return -1;                                    \
        errno = before;                                            \
        type result = real arguments;                              \
        close(log);                                                \
        return result;                                             \
    }

typedef const void *bytes;
typedef const struct iovec *vector;

UNDOABLE(ssize_t, write, (int fd, bytes b, size_t n), (fd, b, n), AT_POSITION, n)
UNDOABLE(ssize_t, pwrite, (int fd, bytes b, size_t n, off_t at), (fd, b, n, at), at, n)
UNDOABLE(ssize_t, pwrite64, (int fd, bytes b, size_t n, off64_t at), (fd, b, n, at), at, n)
UNDOABLE(ssize_t, pwritev, (int fd, vector v, int n, off_t at), (fd, v, n, at), at, total(v, n))
UNDOABLE(ssize_t, pwritev64, (int fd, vector v, int n, off64_t at), (fd, v, n, at), at, total(v, n))
UNDOABLE(int, ftruncate, (int fd, off_t size), (fd, size), size, SIZE_MAX)
UNDOABLE(int, ftruncate64, (int fd, off64_t size), (fd, size), size, SIZE_MAX)

/* The log stands in for the disk's cache, so the real disk need not be waited for. */
static int forget_writes(int fd, int (*real)(int)) {
    struct watched file;
    if (!is_watched(fd, &file)) return real(fd);
    int log = locked(open(file.log, O_WRONLY | O_CLOEXEC));
    if (log < 0) return errno == ENOENT ? 0 : -1;
    usleep(SYNC_MICROSECONDS);
    int result = REAL(ftruncate)(log, 0);
    close(log);
    return result;
}

int fsync(int fd) { return forget_writes(fd, REAL(fsync)); }

int fdatasync(int fd) { return forget_writes(fd, REAL(fdatasync)); }
