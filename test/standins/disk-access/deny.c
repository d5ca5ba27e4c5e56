// What macOS does to a process without Full Disk Access, as a preloaded library: under DENIED_FOLDER, stat still
// succeeds, while opening a file or listing a folder fails with EPERM. Children are spared, as Apple's apps would be.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder;

__attribute__((constructor)) static void start(void) {
  folder = getenv("DENIED_FOLDER");
  unsetenv("LD_PRELOAD");
}

static int denied(const char *path) {
  if (!folder || strncmp(path, folder, strlen(folder)) != 0 || access(path, F_OK) != 0) return 0;
  errno = EPERM;
  return 1;
}

#define GUARD(type, name, failure) \
  type name(const char *path, void *a, void *b, void *c) { \
    if (denied(path)) return failure; \
    return ((type (*)(const char *, void *, void *, void *))dlsym(RTLD_NEXT, #name))(path, a, b, c); \
  }

GUARD(int, open, -1)
GUARD(int, open64, -1)
GUARD(int, scandir, -1)
GUARD(int, scandir64, -1)
GUARD(void *, opendir, NULL)
