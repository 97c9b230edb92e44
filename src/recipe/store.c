// A recipe kept with the files that it needs: in a folder, or packed into the bytes of a recording.
#include "recipe/files.h"
#include "recipe/parser.h"
#include <string.h>

enum { PACK_VERSION = 1, MOST_FILES = 1 + SL_MAX_RECIPE_FILES };

static void pack_bytes(const SlBuffer *contents, SlBuffer *bytes)
{
    sl_buffer_u32(bytes, (uint32_t)contents->size);
    sl_buffer_add(bytes, contents->data, contents->size);
    bytes->failed |= contents->failed;
}

static void pack_files(const SlRecipeFiles *files, bool materials, SlBuffer *bytes)
{
    for (int i = 0; i < files->count; i++) {
        if ((files->list[i].kind == SL_FILE_MATERIALS) == materials) { pack_bytes(&files->list[i].bytes, bytes); }
    }
}

void sl_recipe_pack(const SlRecipe *recipe, SlBuffer *bytes)
{
    // Recordings get shared, so they do not tell which folders their maker has.
    const char *names[MOST_FILES] = {0};
    for (int i = 0; i < recipe->files->count; i++) { names[i] = sl_path_name(recipe->files->list[i].path); }
    SlBuffer text = {0};
    sl_recipe_write_naming(recipe, names, &text);
    sl_buffer_u32(bytes, PACK_VERSION);
    pack_bytes(&text, bytes);
    pack_files(recipe->files, true, bytes);
    pack_files(recipe->files, false, bytes);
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
    const SlOrigin origin = {.path = "recipe", .pack = &pack};
    SlRecipe *recipe = version > 0 && text ? sl_recipe_read(text, text_size, origin, &messages) : NULL;
    if (!recipe) {
        const char *cause = messages.data ? messages.data : "it is cut short or has no version";
        sl_fail(err, "the stored recipe is damaged: %.*s", (int)strcspn(cause, "\n"), cause);
    }
    sl_buffer_free(&messages);
    return recipe;
}

// Writes a stored file beside the recipe at `path`, and gives its new name.
static bool export_file(const SlRecipeFile *file, const char *path, SlBuffer *name, SlError *err)
{
    const char *extension = file->kind == SL_FILE_MATERIALS ? "json" : "png";
    SlPath copy;
    int number = 0;
    do {
        if (snprintf(copy.text, sizeof copy.text, "%s.%d.%s", path, ++number, extension) >= (int)sizeof copy.text) {
            return sl_fail(err, "the name is too long: %s", path);
        }
    } while (sl_file_info(copy.text).exists);
    sl_buffer_printf(name, "%s", sl_path_name(copy.text));
    return sl_file_write(copy.text, file->bytes.data, file->bytes.size, err);
}

// Gives the name by which a recipe at `path` finds the file, and nothing else of that name.
static bool name_file(const SlRecipeFiles *files, int index, const char *path, SlBuffer *name, SlError *err)
{
    const SlRecipeFile *file = &files->list[index];
    const char *bare = sl_path_name(file->path);
    const bool is_found = sl_files_has_copy_at(file, sl_files_locate(&(SlOrigin){.path = path}, bare).text);
    if (!is_found && files->unpacked) { return export_file(file, path, name, err); }
    sl_buffer_printf(name, "%s", is_found ? bare : file->path);
    return true;
}

static bool write_as_saved(const SlRecipe *recipe, const char *path, SlBuffer *text, SlError *err)
{
    SlBuffer buffers[MOST_FILES] = {0};
    const char *names[MOST_FILES] = {0};
    bool done = true;
    for (int i = 1; done && i < recipe->files->count; i++) {
        done = name_file(recipe->files, i, path, &buffers[i], err);
        names[i] = buffers[i].data;
        text->failed |= buffers[i].failed;
    }
    if (done && !text->failed) { sl_recipe_write_naming(recipe, names, text); }
    for (int i = 0; i < MOST_FILES; i++) { sl_buffer_free(&buffers[i]); }
    return done;
}

bool sl_recipe_save(const SlRecipe *recipe, const char *path, SlError *err)
{
    SlBuffer text = {0};
    const bool done = write_as_saved(recipe, path, &text, err) &&
                      (!text.failed || sl_fail(err, "%s: not enough memory to write it", path)) &&
                      sl_file_write(path, text.data, text.size, err);
    sl_buffer_free(&text);
    return done;
}
