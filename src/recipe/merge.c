// A three-way merge: the file as it was read, that with the window's edits, and the file as it is now.
#include "recipe/colors.h"
#include "recipe/editing.h"
#include "recipe/files.h"
#include <stdlib.h>

// For each line of one document, the index of its counterpart in another, or -1.
typedef struct Pairing {
    const SlDocument *documents[2];
    int *partners[2];
} Pairing;

typedef struct Entry {
    uint64_t hash;
    int line;
} Entry;
typedef SL_ARRAY(Entry) Entries;

static int compare_entries(const void *a, const void *b)
{
    const Entry *one = a, *other = b;
    return one->hash != other->hash ? (one->hash > other->hash ? 1 : -1) : one->line - other->line;
}

static Entries list_unpaired(const SlDocument *document, const int *partners, uint64_t (*hash)(const SlLine *))
{
    Entries entries = {0};
    for (int i = 0; i < document->lines.count; i++) {
        const SlLine *line = document->lines.items[i];
        if (line->command && partners[i] < 0) { SL_ARRAY_ADD(&entries, (Entry){hash(line), i}); }
    }
    if (entries.count > 0) { qsort(entries.items, (size_t)entries.count, sizeof(Entry), compare_entries); }
    return entries;
}

// Pairs the lines that are left and have equal hashes, in order.
static bool pair_by(Pairing *pairing, uint64_t (*hash)(const SlLine *))
{
    Entries old = list_unpaired(pairing->documents[0], pairing->partners[0], hash);
    Entries new = list_unpaired(pairing->documents[1], pairing->partners[1], hash);
    for (int i = 0, j = 0; i < old.count && j < new.count;) {
        const Entry one = old.items[i], other = new.items[j];
        i += one.hash <= other.hash;
        j += other.hash <= one.hash;
        if (one.hash != other.hash) { continue; }
        pairing->partners[0][one.line] = other.line;
        pairing->partners[1][other.line] = one.line;
    }
    const bool done = !old.failed && !new.failed;
    SL_ARRAY_FREE(&old);
    SL_ARRAY_FREE(&new);
    return done;
}

static bool start_pairing(Pairing *pairing)
{
    for (int side = 0; side < 2; side++) {
        const int count = pairing->documents[side]->lines.count;
        pairing->partners[side] = calloc((size_t)count, sizeof(int));
        if (!pairing->partners[side]) { return false; }
        for (int i = 0; i < count; i++) { pairing->partners[side][i] = -1; }
    }
    return true;
}

// Lines that say the same come first, wherever they have moved. Of the rest, those about the same subject were changed.
static bool pair_by_content(Pairing *pairing)
{
    return start_pairing(pairing) && pair_by(pairing, sl_line_meaning) && pair_by(pairing, sl_line_subject);
}

// An edited line knows which it came from.
static bool pair_by_origin(Pairing *pairing)
{
    if (!start_pairing(pairing)) { return false; }
    for (int i = 0; i < pairing->documents[1]->lines.count; i++) {
        const SlLine *line = pairing->documents[1]->lines.items[i];
        if (!line->command || line->origin < 0) { continue; }
        pairing->partners[0][line->origin] = i;
        pairing->partners[1][i] = line->origin;
    }
    return true;
}

typedef struct Merge {
    const SlDocument *base, *window, *file;
    Pairing to_window, to_file; // from the base
    // Removing a species in the window is undone as a whole if the file has something new to say about it, and
    // removing one from the file takes the window's lines about it too.
    SlMentions restored, dropped;
    SL_ARRAY(const SlLine *) news; // the lines that the file has added or changed
    SlDocument result;
} Merge;

static bool is_new_in_file(const Merge *merge, int index)
{
    const SlLine *line = merge->file->lines.items[index];
    const int old = merge->to_file.partners[1][index];
    return line->command && (old < 0 || sl_line_meaning(merge->base->lines.items[old]) != sl_line_meaning(line));
}

static bool file_has_news_of(const Merge *merge, const char *species)
{
    for (int i = 0; i < merge->news.count; i++) {
        if (sl_line_names_species(merge->news.items[i], species)) { return true; }
    }
    return false;
}

static void settle_species(Merge *merge, SlMentions *removed)
{
    const SlMentions base = sl_document_mentions(merge->base), window = sl_document_mentions(merge->window);
    const SlMentions file = sl_document_mentions(merge->file);
    for (int i = 0; i < base.count; i++) {
        const char *name = base.names[i];
        SlMentions *list = sl_mentions_find(&file, name) < 0      ? &merge->dropped
                           : sl_mentions_find(&window, name) >= 0 ? NULL
                           : file_has_news_of(merge, name)        ? &merge->restored
                                                                  : removed;
        if (list) { list->names[list->count++] = name; }
    }
}

static bool names_any(const SlLine *line, const SlMentions *species)
{
    for (int i = 0; i < species->count; i++) {
        if (sl_line_names_species(line, species->names[i])) { return true; }
    }
    return false;
}

// From the end, so that the lines still to come keep their indices.
static void repeat_changes_and_removals(Merge *merge, const SlMentions *removed)
{
    for (int i = merge->file->lines.count - 1; i >= 0; i--) {
        const int old = merge->to_file.partners[1][i], edited = old >= 0 ? merge->to_window.partners[0][old] : -1;
        if (old < 0) { continue; }
        const SlLine *line = merge->file->lines.items[i], *before = merge->base->lines.items[old];
        const SlLine *after = edited >= 0 ? merge->window->lines.items[edited] : NULL;
        if (after) {
            sl_document_replace(&merge->result, i, sl_line_with_changes(line, before, after));
        } else if (names_any(line, removed) || (!is_new_in_file(merge, i) && !names_any(line, &merge->restored))) {
            sl_document_remove(&merge->result, i);
        }
    }
}

// Whether the file, too, has a new line about that. Lines without a subject, such as fills, do not stand in for each
// other.
static bool file_adds_the_like(const Merge *merge, const SlLine *line)
{
    bool has_subject = line->command->flags & SL_SETTING;
    for (int i = 0; i < line->word_count; i++) { has_subject |= (line->words[i].argument->flags & SL_SUBJECT) != 0; }
    const uint64_t subject = sl_line_subject(line);
    for (int i = 0; i < merge->news.count; i++) {
        const SlLine *other = merge->news.items[i];
        if (has_subject ? sl_line_subject(other) == subject : sl_line_meaning(other) == sl_line_meaning(line)) {
            return true;
        }
    }
    return false;
}

// The place in the result just below a line of the file, or below the nearest one above that which is left.
static int place_below(const Merge *merge, int file_line)
{
    int place = merge->result.lines.count;
    for (; place > 0; place--) {
        const int origin = merge->result.lines.items[place - 1]->origin;
        if (origin >= 0 && origin <= file_line) { break; }
    }
    return place;
}

// The file may have moved a declaration down.
static bool names_only_what_is_above(const SlDocument *document, const SlLine *line, int place)
{
    for (const SlWord *word = line->words; word < line->words + line->word_count; word++) {
        const SlArgumentKind kind = word->argument->kind;
        if (kind == SL_ARG_MATERIAL && sl_document_find(document, "materials", place) >= 0) { return false; }
        if (kind != SL_ARG_SPECIES || !word->text || sl_find_builtin_species(word->text, &(SlSpecies){0})) { continue; }
        int first = 0;
        while (first < place && !sl_line_names_species(document->lines.items[first], word->text)) { first++; }
        if (first == place) { return false; }
    }
    return true;
}

// Each goes below the line that it followed in the window.
static void repeat_additions(Merge *merge)
{
    SlDocument *result = &merge->result;
    for (int i = 0, follows = 0, place = -1; i < merge->window->lines.count && !result->failed; i++) {
        const SlLine *line = merge->window->lines.items[i];
        if (!line->command) { continue; }
        if (line->origin >= 0 && merge->to_file.partners[0][line->origin] >= 0) {
            follows = merge->to_file.partners[0][line->origin];
            place = -1;
        }
        if (line->origin >= 0 || names_any(line, &merge->dropped) || file_adds_the_like(merge, line)) { continue; }
        if (place < 0) { place = place_below(merge, follows); }
        if (!names_only_what_is_above(result, line, place)) { place = sl_document_place(result, line); }
        sl_document_insert(result, place++, sl_line_retain(line));
    }
}

// The file's new lines know a species that was renamed in the window by its old name.
static void repeat_renamings(Merge *merge)
{
    const SlMentions base = sl_document_mentions(merge->base), window = sl_document_mentions(merge->window);
    for (int i = 0; i < base.count; i++) {
        const int edited = merge->to_window.partners[0][base.lines[i]];
        if (edited < 0 || sl_mentions_find(&window, base.names[i]) >= 0) { continue; }
        const SlLine *before = merge->base->lines.items[base.lines[i]], *after = merge->window->lines.items[edited];
        for (int j = 0; j < SL_MIN(before->word_count, after->word_count); j++) {
            const SlWord *old = &before->words[j], *new = &after->words[j];
            if (sl_word_is_species(old) && sl_word_is_species(new) && sl_mentions_find(&base, old->text) == i &&
                sl_mentions_find(&base, new->text) < 0) {
                sl_document_rename_species(&merge->result, old->text, new->text);
            }
        }
    }
}

bool sl_recipe_keep_edits(SlRecipe *reloaded, const SlRecipe *edited)
{
    const SlDocument *base = &edited->files->as_read, *window = &edited->document, *file = &reloaded->document;
    Merge merge = {base,
                   window,
                   file,
                   {.documents = {base, window}},
                   {.documents = {base, file}},
                   .result = sl_document_copy(file)};
    if (pair_by_origin(&merge.to_window) && pair_by_content(&merge.to_file)) {
        for (int i = 0; i < file->lines.count; i++) {
            if (is_new_in_file(&merge, i)) { merge.result.failed |= !SL_ARRAY_ADD(&merge.news, file->lines.items[i]); }
        }
        SlMentions removed = {0};
        settle_species(&merge, &removed);
        repeat_changes_and_removals(&merge, &removed);
        repeat_additions(&merge);
        repeat_renamings(&merge);
    } else {
        merge.result.failed = true;
    }
    for (int side = 0; side < 2; side++) {
        free(merge.to_window.partners[side]);
        free(merge.to_file.partners[side]);
    }
    SL_ARRAY_FREE(&merge.news);
    return sl_recipe_revise_with_start_of(reloaded, &merge.result, edited);
}

bool sl_recipe_is_as_loaded(const SlRecipe *recipe)
{
    const SlDocument *base = &recipe->files->as_read, *now = &recipe->document;
    bool is_same = recipe->files->is_from_file && now->lines.count == base->lines.count;
    for (int i = 0; is_same && i < now->lines.count; i++) { is_same = now->lines.items[i] == base->lines.items[i]; }
    return is_same;
}
