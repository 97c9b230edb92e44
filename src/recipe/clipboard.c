// Rules that are copied from one recipe and pasted onto another.
#include "recipe/editing.h"
#include "recipe/import.h"
#include "recipe/parser.h"
#include "text/value.h"
#include <string.h>
#include <strings.h>

static const char SOURCE[] = "clipboard";

static void write_line(const SlLine *line, SlBuffer *text)
{
    text->failed |= !line;
    if (line) { sl_buffer_printf(text, "%s\n", line->text); }
    sl_line_release(line);
}

// Even a default is written, since the recipe that takes these may have another value.
void sl_recipe_write_rules(const SlRecipe *recipe, SlBuffer *text)
{
    sl_buffer_printf(text, "law %s", sl_law_name(recipe->law));
    if (recipe->law == SL_LAW_TENT) { sl_buffer_printf(text, " %s", sl_float_text(recipe->core).text); }
    sl_buffer_printf(text, "\nfriction %s\n\n", sl_float_text(recipe->friction).text);
    for (const SlSpecies *species = recipe->species; species < recipe->species + recipe->species_count; species++) {
        write_line(sl_color_line(species), text);
        if (species->friction >= 0) {
            sl_buffer_printf(text, "friction %s %s\n", sl_float_text(species->friction).text, species->name);
        }
    }
    sl_buffer_add(text, "\n", recipe->rule_count > 0);
    for (int i = 0; i < recipe->rule_count; i++) { write_line(sl_rule_line(recipe, recipe->rules[i]), text); }
}

static bool starts_with_window(const SlDocument *document)
{
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        if (line->command && (line->command->flags & SL_ANYWHERE)) { continue; }
        if (line->name) { return strncasecmp(line->name, "window", strlen("window")) == 0; }
    }
    return false;
}

static SlRecipe *paste_whole(const char *text, size_t size, SlBuffer *messages)
{
    SlRecipeFiles *files = sl_files_create(SOURCE);
    if (files) { files->is_pasted = true; }
    SlRecipe *recipe = sl_recipe_read(text, size, files, NULL, messages);
    sl_files_release(files);
    SlError notice;
    if (recipe && sl_recipe_has_two_meanings(recipe, &notice)) {
        sl_buffer_printf(messages, "%s: %s\n", SOURCE, notice.message);
    }
    return recipe;
}

static void remove_unwanted_friction(SlDocument *document, const SlRecipe *wanted)
{
    for (int i = document->lines.count - 1; i >= 0; i--) {
        const SlLine *line = document->lines.items[i];
        if (line->command != sl_find_command("friction")) { continue; }
        const char *name = line->words[sl_line_find_word(line, "COLOR")].text;
        if (name && wanted->species[sl_recipe_find_species(wanted, name)].friction < 0) {
            sl_document_remove(document, i);
        }
    }
}

// `wanted` has the data that the pasted lines give, and still the document from before.
static SlDocument edit_document(const SlRecipe *wanted, int old_species, const SlDocument *pasted)
{
    SlDocument document = sl_document_copy(&wanted->document);
    const int count = sl_recipe_particle_count(wanted);
    for (int i = old_species, room = SL_MAX_PARTICLES - count; i < wanted->species_count; i++) {
        const int share = SL_MIN(count / SL_MAX(old_species, 1), room);
        room -= share;
        sl_document_put(&document, sl_color_line(&wanted->species[i]));
        sl_document_put(&document, sl_line_printf("particles %s %d", wanted->species[i].name, share));
    }
    for (int i = 0; i < pasted->lines.count; i++) {
        const SlLine *line = pasted->lines.items[i];
        if (line->command && line->command != sl_find_command("rule")) {
            sl_document_put(&document, sl_line_printf("%.*s", line->length, line->text));
        }
    }
    remove_unwanted_friction(&document, wanted);
    sl_document_set_rules(&document, wanted, wanted->rules, wanted->rule_count);
    return document;
}

static SlRecipe *paste_rules(const SlRecipe *recipe, const SlDocument *pasted, SlBuffer *messages)
{
    SlRecipe *copy = sl_recipe_copy(recipe);
    if (!copy) {
        sl_buffer_printf(messages, "%s: not enough memory to read it\n", SOURCE);
        return NULL;
    }
    copy->rule_count = 0;
    for (int i = 0; i < copy->species_count; i++) { copy->species[i].friction = -1; }
    if (sl_recipe_read_rules(copy, pasted, SOURCE, messages)) {
        SlDocument document = edit_document(copy, recipe->species_count, pasted);
        if (sl_recipe_revise(copy, &document, NULL)) { return copy; }
        sl_buffer_printf(messages, "%s: with these rules the recipe would be too large\n", SOURCE);
    }
    sl_recipe_release(copy);
    return NULL;
}

static SlRecipe *paste_ours(const SlRecipe *recipe, const char *text, size_t size, SlBuffer *messages)
{
    SlDocument pasted;
    if (!sl_read_document(text, size, SOURCE, &pasted, messages)) { return NULL; }
    SlRecipe *result =
        starts_with_window(&pasted) ? paste_whole(text, size, messages) : paste_rules(recipe, &pasted, messages);
    sl_document_free(&pasted);
    return result;
}

// A chat puts ``` on a line before and after code. The lines stay, so that errors count them.
static void blank_out_fences(SlBuffer *text)
{
    for (char *fence = text->data; (fence = strstr(fence, "```")); fence++) {
        if (fence == text->data || fence[-1] == '\n') { memset(fence, ' ', strcspn(fence, "\r\n")); }
    }
}

SlRecipe *sl_recipe_paste(const SlRecipe *recipe, const char *text, size_t size, SlBuffer *messages)
{
    SlBuffer bare = {0}, imported = {0};
    sl_buffer_add(&bare, text, size);
    if (bare.failed) {
        sl_buffer_printf(messages, "%s: not enough memory to read it\n", SOURCE);
        return NULL;
    }
    blank_out_fences(&bare);
    const SlImport import = sl_import_text(bare.data, size, SOURCE, &imported, messages);
    SlRecipe *result = import == SL_IMPORTED         ? paste_whole(imported.data, imported.size, messages)
                       : import == SL_NOT_IMPORTABLE ? paste_ours(recipe, bare.data, size, messages)
                                                     : NULL;
    sl_buffer_free(&bare);
    sl_buffer_free(&imported);
    return result;
}
