#include "window/recent.h"
#include "base/common.h"
#include "containers/buffer.h"
#include "platform/file.h"
#include "platform/output_file.h"
#include <string.h>

enum { LARGEST_FILE = 1 << 20 };

SlPath sl_recent_file(void) { return sl_user_state_path("somelife/recent"); }

SlPath sl_worlds_folder(void)
{
    const SlPath folder = sl_user_documents_path("somelife");
    return folder.text[0] ? folder : sl_path(".");
}

// The file holds the paths in the order of the struct, each followed by a NUL.
void sl_recent_read(SlRecent *recent)
{
    SlError ignored;
    SlBuffer bytes = {0};
    recent->last = recent->last_home = sl_path("");
    recent->count = 0;
    if (sl_file_info(sl_recent_file().text).is_regular) {
        sl_buffer_add_file(&bytes, sl_recent_file().text, LARGEST_FILE, &ignored);
    }
    for (size_t at = 0, index = 0; at < bytes.size && recent->count < SL_MAX_RECENT;
         at += strlen(bytes.data + at) + 1, index++) {
        *(index == 0   ? &recent->last
          : index == 1 ? &recent->last_home
                       : &recent->paths[recent->count++]) = sl_path(bytes.data + at);
    }
    sl_buffer_free(&bytes);
}

static void write_recent(const SlRecent *recent)
{
    SlError ignored;
    SlBuffer bytes = {0};
    const SlPath file = sl_recent_file();
    sl_buffer_printf(&bytes, "%s%c%s%c", recent->last.text, '\0', recent->last_home.text, '\0');
    for (int i = 0; i < recent->count; i++) { sl_buffer_printf(&bytes, "%s%c", recent->paths[i].text, '\0'); }
    if (file.text[0] && !bytes.failed && sl_folder_make(sl_path_beside(file.text, ".").text, &ignored)) {
        sl_file_write(file.text, bytes.data, bytes.size, &ignored);
    }
    sl_buffer_free(&bytes);
}

// Empty for a file that is not there, or that cannot be read again.
static SlPath absolute(const char *path)
{
    return sl_file_info(path).is_regular ? sl_path_from_root(path) : sl_path("");
}

void sl_recent_add(const char *path)
{
    SlRecent recent;
    const SlPath added = absolute(path);
    if (!added.text[0]) { return; }
    sl_recent_read(&recent);
    int place = 0;
    while (place < SL_MIN(recent.count, SL_MAX_RECENT - 1) && strcmp(recent.paths[place].text, added.text) != 0) {
        place++;
    }
    memmove(&recent.paths[1], &recent.paths[0], (size_t)place * sizeof added);
    recent.paths[0] = added;
    recent.count = SL_MAX(recent.count, place + 1);
    write_recent(&recent);
}

void sl_recent_set_last(const char *path, const char *home)
{
    SlRecent recent;
    sl_recent_read(&recent);
    recent.last = absolute(path);
    recent.last_home = absolute(home);
    if (recent.last.text[0]) { write_recent(&recent); }
}
