#include "recipe/files.h"
#include "platform/conventions.h"
#include <stdlib.h>
#include <string.h>

static SlPath bundled_path(const char *name) { return sl_path_beside(sl_bundled_path("recipes/").text, name); }

SlPath sl_files_locate(const char *origin, bool is_pasted, const char *name)
{
    const SlPath beside = sl_path_beside(origin, name);
    if (sl_path_name(name) != name) { return beside; }
    const SlPath bundled = bundled_path(name);
    const bool is_hidden = !is_pasted && sl_file_info(beside.text).exists;
    return !is_hidden && sl_file_info(bundled.text).is_regular ? bundled : beside;
}

bool sl_files_has_copy_at(const SlRecipeFile *file, const char *path)
{
    SlError ignored;
    SlBuffer copy = {0};
    const bool same = sl_file_info(path).is_regular && sl_buffer_add_file(&copy, path, file->bytes.size, &ignored) &&
                      sl_buffer_equal(&copy, &file->bytes);
    sl_buffer_free(&copy);
    return same;
}

bool sl_files_is_bundled(const SlRecipeFile *file)
{
    return sl_files_has_copy_at(file, bundled_path(sl_path_name(file->path)).text);
}

SlRecipeFiles *sl_files_create(const char *origin)
{
    SlRecipeFiles *files = calloc(1, sizeof *files);
    SlMaterials *materials = files ? sl_materials_create() : NULL;
    if (!materials) {
        free(files);
        return NULL;
    }
    static atomic_uint_fast64_t lineages;
    files->ref_count = 1;
    files->lineage = ++lineages;
    files->origin = sl_path(origin);
    files->materials = materials;
    return files;
}

SlRecipeFiles *sl_files_create_after(const SlRecipeFiles *earlier)
{
    SlRecipeFiles *files = sl_files_create(earlier->origin.text);
    if (!files) { return NULL; }
    files->lineage = earlier->lineage;
    files->is_from_file = earlier->is_from_file;
    files->is_pasted = earlier->is_pasted;
    files->keeps_usual_cell = earlier->keeps_usual_cell;
    files->as_read = sl_document_copy(&earlier->as_read);
    files->inputs = sl_inputs_copy(&earlier->inputs);
    if (!files->as_read.failed) { return files; }
    sl_files_release(files);
    return NULL;
}

static void free_file(SlRecipeFile *file)
{
    free(file->path);
    free(file->name);
    free((void *)file->image.materials);
    sl_buffer_free(&file->bytes);
}

void sl_files_release(SlRecipeFiles *files)
{
    if (!files || !sl_ref_count_drop(&files->ref_count)) { return; }
    for (int i = 0; i < files->count; i++) { free_file(&files->list[i]); }
    sl_materials_destroy(files->materials);
    sl_document_free(&files->as_read);
    sl_inputs_free(&files->inputs);
    free(files);
}

size_t sl_files_memory(const SlRecipeFiles *files)
{
    size_t bytes = sizeof *files + sl_materials_memory() + sl_document_memory(&files->as_read, false);
    for (int i = 0; i < files->count; i++) {
        const SlCellImage *image = &files->list[i].image;
        bytes += files->list[i].bytes.capacity + (size_t)image->columns * (size_t)image->rows * (image->shades ? 3 : 1);
    }
    return bytes;
}

static bool is_named(const SlRecipeFile *file, SlFileKind kind, const char *name)
{
    return file->kind == kind && strcmp(file->name, name) == 0;
}

// The search starts at its own place, since two stored files may have one name.
static bool copy_earlier(SlRecipeFile *file, int place, const SlRecipeFiles *earlier)
{
    for (int i = 0; earlier && i < earlier->count; i++) {
        const SlRecipeFile *old = &earlier->list[(place + i) % earlier->count];
        if (!is_named(old, file->kind, file->name)) { continue; }
        sl_buffer_add(&file->bytes, old->bytes.data, old->bytes.size);
        file->path = strdup(old->path);
        file->is_stored = old->is_stored;
        return true;
    }
    return false;
}

static bool copy_given(SlRecipeFile *file, SlFileSource source)
{
    if (!source.given || !file->name[0] || strcmp(file->name, source.given_name) != 0) { return false; }
    sl_buffer_add(&file->bytes, source.given->data, source.given->size);
    file->path = strdup(file->name);
    file->is_stored = true;
    return true;
}

static size_t size_limit(SlFileKind kind)
{
    return kind == SL_FILE_MATERIALS ? SL_MAX_RECIPE_BYTES : SL_MAX_IMAGE_BYTES;
}

static bool read_stored(SlRecipeFile *file, const char *path, SlReader *pack, SlError *err)
{
    const uint32_t size = sl_reader_u32(pack);
    const void *bytes = sl_reader_take(pack, size);
    if (pack->failed || size > size_limit(file->kind)) { return sl_fail(err, "%s: its stored copy is damaged", path); }
    sl_buffer_add(&file->bytes, bytes, size);
    file->path = strdup(sl_path_name(path));
    file->is_stored = true;
    return true;
}

// Gives the path that it read.
static bool read_from_disk(SlRecipeFiles *files, SlRecipeFile *file, SlPath *path, SlError *err)
{
    // Just looking there would make Windows sign the user in to a computer that the recipe's author chose.
    if (sl_path_is_remote(file->name) && !sl_path_is_remote(files->origin.text)) {
        return sl_fail(err, "%s: a recipe cannot name a network path; copy the file beside the recipe", file->name);
    }
    const SlPath beside = *path;
    if (files->count > 0) { *path = sl_files_locate(files->origin.text, files->is_pasted, file->name); }
    sl_inputs_note(&files->inputs, path->text);
    // A file that turns up beside the recipe will take the place of a bundled one.
    if (!files->is_pasted && strcmp(path->text, beside.text) != 0) { sl_inputs_note(&files->inputs, beside.text); }
    // A recipe may come from anyone, and a pipe or a device could keep it waiting for ever.
    const SlFileInfo info = sl_file_info(path->text);
    if (info.exists && !info.is_regular) { return sl_fail(err, "%s: cannot read: not a regular file", path->text); }
    if (!sl_buffer_add_file(&file->bytes, path->text, size_limit(file->kind), err)) { return false; }
    file->path = sl_absolute_path(path->text);
    return true;
}

static bool read_file(SlRecipeFiles *files, SlRecipeFile *file, SlFileSource source, SlError *err)
{
    SlPath path =
        files->count == 0 ? sl_bundled_path("res/materials.json") : sl_path_beside(files->origin.text, file->name);
    const bool found = source.pack ? read_stored(file, path.text, source.pack, err)
                                   : copy_given(file, source) || copy_earlier(file, files->count, source.earlier) ||
                                         read_from_disk(files, file, &path, err);
    if (!found) { return false; }
    if (!file->path || file->bytes.failed) { return sl_fail(err, "%s: not enough memory to read it", path.text); }
    return file->kind != SL_FILE_MATERIALS ||
           sl_materials_read(files->materials, &(SlMaterialsFile){path.text, file->bytes.data, file->bytes.size}, err);
}

SlRecipeFile *sl_files_add(SlRecipeFiles *files, SlFileKind kind, const char *name, SlFileSource source, SlError *err)
{
    if (++files->named > SL_COUNT_OF(files->list)) {
        sl_fail(err, "this is file %d of the recipe; the limit is %d", files->named - 1, SL_MAX_RECIPE_FILES);
        return NULL;
    }
    SlRecipeFile *file = &files->list[files->count];
    *file = (SlRecipeFile){.kind = kind, .name = strdup(name)};
    sl_fail(err, "%s: not enough memory to read it", name);
    if (!file->name || !read_file(files, file, source, err)) {
        free_file(file);
        return NULL;
    }
    for (int id = 0; id < SL_MAX_MATERIALS; id++) {
        file->known_materials |= (uint64_t)(sl_materials_info(files->materials, id) != NULL) << id;
    }
    files->count++;
    return file;
}

bool sl_files_serve(const SlRecipeFiles *files, const SlDocument *document)
{
    int count = 1;
    for (int i = 0; i < document->lines.count; i++) {
        const int index = sl_line_file_word(document->lines.items[i]);
        if (index < 0) { continue; }
        const SlWord *word = &document->lines.items[i]->words[index];
        if (count == files->count || !word->text ||
            !is_named(&files->list[count++], word->argument->file, word->text)) {
            return false;
        }
    }
    return count == files->count;
}

const SlInputs *sl_recipe_inputs(const SlRecipe *recipe) { return &recipe->files->inputs; }
const char *sl_recipe_input(const SlRecipe *recipe, int index) { return sl_inputs_path(&recipe->files->inputs, index); }

uint64_t sl_recipe_lineage(const SlRecipe *recipe) { return recipe->files->lineage; }

const char *sl_recipe_path(const SlRecipe *recipe)
{
    return recipe->files->is_from_file ? recipe->files->origin.text : NULL;
}
