#include "support/testing.h"
#include "platform/output_file.h"
#include <ftw.h>
#include <string.h>

static char folder[] = "/tmp/somelife-test-XXXXXX";

bool text_contains(const char *text, const char *part) { return text && strstr(text, part); }

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    return remove(path);
}

static void remove_folder(void) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

SlPath scratch_path(const char *name)
{
    if (strstr(folder, "XXXXXX")) {
        require(mkdtemp(folder));
        atexit(remove_folder);
    }
    SlPath path;
    snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

SlPath scratch_file(const char *name, const char *text)
{
    const SlPath path = scratch_path(name);
    SlError err;
    require(sl_file_write(path.text, text, strlen(text), &err));
    return path;
}
