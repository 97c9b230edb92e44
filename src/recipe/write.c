// A recipe as text: for the clipboard, in a folder, or packed into the bytes of a recording.
// It is always the recipe's own document. Only the name of a file changes, where it would lead astray.
#include "platform/output_file.h"
#include "recipe/image.h"
#include "recipe/parser.h"
#include "recipe/start_file.h"
#include <stdio.h>
#include <string.h>

enum { PACK_VERSION = 1 };

typedef struct Naming Naming;
struct Naming {
    bool (*name)(const SlRecipeFile *file, const Naming *naming, SlPath *name);
    const char *path; // of the recipe that is being saved
    SlError *err;
};

static bool write_naming(const SlRecipe *recipe, const Naming *naming, SlBuffer *text)
{
    SlDocument document = sl_document_copy(&recipe->document);
    const SlRecipeFile *file = recipe->files->list;
    bool done = true;
    for (int i = 0; done && i < document.lines.count; i++) {
        const int word = sl_line_file_word(document.lines.items[i]);
        if (word < 0) { continue; }
        SlPath name;
        done = naming->name(++file, naming, &name);
        if (done) { sl_document_set_word(&document, i, word, name.text); }
    }
    sl_document_write(&document, text);
    sl_document_free(&document);
    return done;
}

static bool name_for_pasting(const SlRecipeFile *file, const Naming *naming, SlPath *name)
{
    (void)naming;
    // A stored file has only its name, which must not be taken for a bundled file's.
    *name = sl_files_is_bundled(file) ? sl_path(sl_path_name(file->path))
            : file->is_stored         ? sl_path_beside("./", file->path)
                                      : sl_path(file->path);
    return true;
}

void sl_recipe_write(const SlRecipe *recipe, SlBuffer *text)
{
    write_naming(recipe, &(Naming){.name = name_for_pasting}, text);
}

// Writes a stored file beside the recipe at `path`, and gives its new name.
static bool export_file(const SlRecipeFile *file, const char *path, SlPath *name, SlError *err)
{
    const char *ending = file->kind == SL_FILE_MATERIALS ? ".json"
                         : file->kind == SL_FILE_START   ? SL_START_ENDING
                                                         : ".png";
    SlPath copy;
    int number = 0;
    do {
        if (snprintf(copy.text, sizeof copy.text, "%s.%d%s", path, ++number, ending) >= (int)sizeof copy.text) {
            return sl_fail(err, "the name is too long: %s", path);
        }
    } while (sl_file_info(copy.text).exists && !sl_files_has_copy_at(file, copy.text));
    *name = sl_path(sl_path_name(copy.text));
    return sl_file_info(copy.text).exists || sl_file_write(copy.text, file->bytes.data, file->bytes.size, err);
}

// Gives a name by which the saved recipe finds the file, and nothing else of that name.
static bool name_for_saving(const SlRecipeFile *file, const Naming *naming, SlPath *name)
{
    const char *const candidates[] = {file->name, sl_path_name(file->path)};
    for (int i = 0; i < SL_COUNT_OF(candidates); i++) {
        *name = sl_path(candidates[i]);
        if (sl_files_has_copy_at(file, sl_files_locate(naming->path, false, name->text).text)) { return true; }
    }
    *name = sl_path(file->path);
    return !file->is_stored || export_file(file, naming->path, name, naming->err);
}

bool sl_recipe_save(const SlRecipe *recipe, const char *path, SlError *err)
{
    SlBuffer text = {0};
    const bool done = write_naming(recipe, &(Naming){name_for_saving, path, err}, &text) &&
                      (!text.failed || sl_fail(err, "%s: not enough memory to write it", path)) &&
                      sl_file_write(path, text.data, text.size, err);
    sl_buffer_free(&text);
    return done;
}

// Recordings get shared, so they do not tell where their maker's folders are.
static bool name_for_packing(const SlRecipeFile *file, const Naming *naming, SlPath *name)
{
    (void)naming;
    const bool is_absolute = strcmp(sl_path_beside("folder/recipe", file->name).text, file->name) == 0;
    *name = sl_path(is_absolute ? sl_path_name(file->name) : file->name);
    return true;
}

static void pack_bytes(const SlBuffer *contents, SlBuffer *bytes)
{
    sl_buffer_u32(bytes, (uint32_t)contents->size);
    sl_buffer_add(bytes, contents->data, contents->size);
    bytes->failed |= contents->failed;
}

void sl_recipe_pack(const SlRecipe *recipe, SlBuffer *bytes)
{
    SlBuffer text = {0};
    write_naming(recipe, &(Naming){.name = name_for_packing}, &text);
    sl_buffer_u32(bytes, PACK_VERSION);
    pack_bytes(&text, bytes);
    for (int i = 0; i < recipe->files->count; i++) { pack_bytes(&recipe->files->list[i].bytes, bytes); }
    if (recipe->cell != sl_usual_cell(recipe) && sl_document_find(&recipe->document, "cell", 0) < 0) {
        sl_buffer_u32(bytes, (uint32_t)recipe->cell);
    }
    sl_buffer_free(&text);
}

SlRecipe *sl_recipe_unpack(const void *bytes, size_t size, SlError *err)
{
    SlReader pack = {.next = bytes, .left = size};
    const uint32_t version = sl_reader_u32(&pack), text_size = sl_reader_u32(&pack);
    const char *text = sl_reader_take(&pack, text_size);
    if (version > PACK_VERSION) {
        sl_fail(err, "the stored recipe has version %u, and this release reads up to %d", version, PACK_VERSION);
        return NULL;
    }
    SlBuffer messages = {0};
    SlRecipeFiles *files = sl_files_create("recipe");
    SlRecipe *recipe = version > 0 && text ? sl_recipe_read(text, text_size, files, &pack, &messages) : NULL;
    if (!recipe) {
        const char *cause = messages.data ? messages.data : "it is cut short or has no version";
        sl_fail(err, "the stored recipe is damaged: %.*s", (int)strcspn(cause, "\n"), cause);
    }
    sl_files_release(files);
    sl_buffer_free(&messages);
    return recipe;
}
