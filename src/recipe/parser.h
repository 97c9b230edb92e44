// The state of reading one recipe, and how a command takes its arguments. Private to this folder.
#pragma once
#include "base/lines.h"
#include "recipe/files.h"

enum { SL_MAX_WORDS = 16, SL_MAX_COMMANDS = 32 }; // no command has so many words

typedef struct SlParser SlParser;

typedef enum SlCommandFlags {
    SL_SETTING = 1, // a second such line overrides the first, which is worth a warning
    SL_PASTED = 2,  // allowed in the rules that are pasted onto a recipe
} SlCommandFlags;

typedef struct SlRecipeCommand {
    const char *name, *syntax;
    void (*parse)(SlParser *parser);
    unsigned flags;
} SlRecipeCommand;

extern const SlRecipeCommand sl_recipe_commands[];
extern const int sl_recipe_command_count;

struct SlParser {
    SlLines lines;
    SlRecipe *recipe;
    SlOrigin origin; // of a whole recipe
    bool rules_only;

    const SlRecipeCommand *command;
    char *words[SL_MAX_WORDS];
    int word_count, next_word;
    bool gave_up; // on this line: what is left of it would only give false errors

    bool started, lost_materials;
    int last_line[SL_MAX_COMMANDS];
    int particle_count;
    int pair_rules[SL_MAX_SPECIES][SL_MAX_SPECIES];
    int drag_number[SL_MAX_SPECIES][SL_MAX_MATERIALS]; // its index plus one
};

// Reads a whole recipe.
SlRecipe *sl_recipe_read(const char *text, size_t size, SlOrigin origin, SlBuffer *messages);
// Reads colours, law, friction and rules into a recipe that has no rules.
bool sl_recipe_read_rules(SlRecipe *recipe, const char *text, size_t size, const char *path, SlBuffer *messages);

// Cuts a line into `words`, up to its comment.
void sl_split_words(SlParser *parser, char *line);
static inline bool sl_has_word(const SlParser *parser) { return parser->next_word < parser->word_count; }
const char *sl_take_word(SlParser *parser); // NULL at the end of the line
// Reports what is wrong with the argument just taken, which the command's syntax calls `name`.
void sl_argument_error(SlParser *parser, const char *name, const SlError *err);

// After an error each of these gives a harmless value, so that the rest of the line and the file is still checked.
float sl_take_number(SlParser *parser, const char *name, double low, double high);
int sl_take_whole(SlParser *parser, const char *name, int low, int high);
int sl_take_choice(SlParser *parser, const char *name, const char *const *names, int count); // -1 after an error
int sl_take_species(SlParser *parser, const char *name);
int sl_take_new_species(SlParser *parser, const char *name); // declares it, unless it is known
uint32_t sl_take_color(SlParser *parser, const char *name);
int sl_take_material(SlParser *parser);
SlShape sl_take_shape(SlParser *parser);

// Adds an item to one of the recipe's lists, and returns the list, which may have moved.
void *sl_append(SlParser *parser, void *list, int *count, const void *item, size_t item_size);
