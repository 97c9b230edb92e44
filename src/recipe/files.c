#include "recipe/files.h"
#include "base/path.h"
#include <stdlib.h>
#include <string.h>

static SlPath bundled_path(const char *name) { return sl_path_beside(sl_bundled_path("recipes/").text, name); }

SlPath sl_files_locate(const SlOrigin *origin, const char *name)
{
    const SlPath beside = sl_path_beside(origin->path, name);
    if (origin->pack || strchr(name, '/')) { return beside; }
    const SlPath bundled = bundled_path(name);
    const bool is_hidden = !origin->is_pasted && sl_file_info(beside.text).exists;
    return !is_hidden && sl_file_info(bundled.text).is_regular ? bundled : beside;
}

bool sl_files_has_copy_at(const SlRecipeFile *file, const char *path)
{
    SlError ignored;
    SlBuffer copy = {0};
    const bool same = sl_file_info(path).is_regular && sl_file_read(path, file->bytes.size, &copy, &ignored) &&
                      copy.size == file->bytes.size && memcmp(copy.data, file->bytes.data, copy.size) == 0;
    sl_buffer_free(&copy);
    return same;
}

bool sl_files_is_bundled(const SlRecipeFile *file)
{
    return sl_files_has_copy_at(file, bundled_path(sl_path_name(file->path)).text);
}

SlRecipeFiles *sl_files_create(void)
{
    SlRecipeFiles *files = calloc(1, sizeof *files);
    SlMaterials *materials = files ? sl_materials_create() : NULL;
    if (!materials) {
        free(files);
        return NULL;
    }
    files->owners = 1;
    files->materials = materials;
    return files;
}

static void free_file(SlRecipeFile *file)
{
    free(file->path);
    free(file->passed_over);
    free((void *)file->image.materials);
    sl_buffer_free(&file->bytes);
}

void sl_files_release(SlRecipeFiles *files)
{
    if (!files || !sl_owners_drop(&files->owners)) { return; }
    for (int i = 0; i < files->count; i++) { free_file(&files->list[i]); }
    sl_materials_destroy(files->materials);
    free(files->recipe_path);
    free(files);
}

size_t sl_files_memory(const SlRecipeFiles *files)
{
    size_t bytes = sizeof *files;
    for (int i = 0; i < files->count; i++) {
        const SlCellImage *image = &files->list[i].image;
        bytes += files->list[i].bytes.capacity + (size_t)image->columns * (size_t)image->rows * (image->shades ? 3 : 1);
    }
    return bytes;
}

static bool read_file(SlRecipeFile *file, const char *path, SlReader *pack, SlError *err)
{
    const size_t limit = file->kind == SL_FILE_MATERIALS ? SL_MAX_RECIPE_BYTES : SL_MAX_IMAGE_BYTES;
    if (pack) {
        const uint32_t size = sl_reader_u32(pack);
        const void *bytes = sl_reader_take(pack, size);
        if (pack->failed || size > limit) { return sl_fail(err, "%s: its stored copy is damaged", path); }
        sl_buffer_add(&file->bytes, bytes, size);
        file->path = strdup(sl_path_name(path));
    } else {
        // A recipe may come from anyone, and a pipe or a device could keep it waiting for ever.
        const SlFileInfo info = sl_file_info(path);
        if (info.exists && !info.is_regular) { return sl_fail(err, "%s: cannot read: not a regular file", path); }
        if (!sl_file_read(path, limit, &file->bytes, err)) { return false; }
        file->path = sl_absolute_path(path);
    }
    return (file->path && !file->bytes.failed) || sl_fail(err, "%s: not enough memory to read it", path);
}

static bool add_materials(SlMaterials *materials, const SlRecipeFile *file, const char *path, SlError *err)
{
    return sl_materials_read(materials, &(SlMaterialsFile){path, file->bytes.data, file->bytes.size}, err);
}

SlRecipeFile *sl_files_add(SlRecipeFiles *files, SlFileKind kind, const char *path, SlReader *pack, SlError *err)
{
    if (++files->named > SL_COUNT_OF(files->list)) {
        sl_fail(err, "this is file %d of the recipe; the limit is %d", files->named - 1, SL_MAX_RECIPE_FILES);
        return NULL;
    }
    SlRecipeFile *file = &files->list[files->count];
    *file = (SlRecipeFile){.kind = kind};
    if (!read_file(file, path, pack, err) ||
        (kind == SL_FILE_MATERIALS && !add_materials(files->materials, file, path, err))) {
        free_file(file);
        return NULL;
    }
    files->count++;
    return file;
}

const char *sl_recipe_input(const SlRecipe *recipe, int index)
{
    const SlRecipeFiles *files = recipe->files;
    if (files->recipe_path && index-- == 0) { return files->recipe_path; }
    for (int i = 0; !files->unpacked && i < files->count; i++) {
        if (index-- == 0) { return files->list[i].path; }
        if (files->list[i].passed_over && index-- == 0) { return files->list[i].passed_over; }
    }
    return NULL;
}

const char *sl_recipe_path(const SlRecipe *recipe) { return recipe->files->recipe_path; }
