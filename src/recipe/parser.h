// The state of building a recipe from its document. Private to this folder.
#pragma once
#include "recipe/files.h"
#include "recipe/variables.h"
#include "text/lines.h"

// What a word means in its recipe.
struct SlValue {
    bool is_given;
    float number;
    int index; // a whole number, a colour, a species, a material or a choice
    uint64_t seed;
    SlRecipeFile *file;
    const SlValue *inner; // a choice's own arguments
    const SlValue *next;  // its repetition, or NULL
};

struct SlParser {
    SlLines lines; // for its messages
    SlRecipe *recipe;
    SlFileSource source;
    bool rules_only;

    bool started, lost_materials;
    int files_taken;
    uint64_t known_materials; // a bit for each that is declared above
    uint64_t named_extras;    // and for each of the later built-in ones that a line has named
    int last_line[SL_MAX_COMMANDS];
    int particle_count;
    int meet_count; // as SL_MAX_MEETS counts
    SlVariables variables;
    int pair_rules[SL_MAX_SPECIES][SL_MAX_SPECIES];
    int drag_number[SL_MAX_SPECIES][SL_MAX_MATERIALS]; // its index plus one
};

// Fails, with the reason in `messages`, for what is too long or is no text.
bool sl_read_document(const char *text, size_t size, const char *path, SlDocument *document, SlBuffer *messages);
// Reads a whole recipe into `files`, which are new, or NULL for want of memory. They stay the caller's to release, and
// tell what was looked for even if it fails.
SlRecipe *sl_recipe_read(const char *text, size_t size, SlRecipeFiles *files, SlReader *pack, SlBuffer *messages);
// Reads colours, law, friction and rules into the data of a copy, and leaves its document alone.
bool sl_recipe_read_rules(SlRecipe *recipe, const SlDocument *rules, const char *path, SlBuffer *messages);

// Gives a value for each word of a command's line. Returns false once it has reported all that is wrong with them.
bool sl_read_values(SlParser *parser, const SlLine *line, SlValue values[SL_MAX_WORDS]);
SlMeet sl_meet_of(const SlValue *values); // of a `meet` line

// For the commands' `apply`. Each reports its own failure.
#define SL_APPEND(parser, list, item) sl_check_line_memory(parser, SL_ARRAY_ADD(&(parser)->recipe->list, item))
void sl_check_line_memory(SlParser *parser, bool sufficed);
bool sl_is_within(SlParser *parser, int count, const char *what, int limit);
