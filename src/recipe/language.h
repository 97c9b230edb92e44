// The recipe language as data. The parser, edits, the window's controls and the test of the manual all read it.
#pragma once
#include "base/error.h"

typedef enum SlArgumentKind {
    SL_ARG_NUMBER,
    SL_ARG_WHOLE,
    SL_ARG_SEED,
    SL_ARG_HEX_COLOR,
    SL_ARG_SPECIES,     // declared above, or built in
    SL_ARG_NEW_SPECIES, // which this declares, unless it is known
    SL_ARG_NEW_NAME,    // of a number
    SL_ARG_MATERIAL,
    SL_ARG_FILE,
    SL_ARG_CHOICE, // the name of one of several phrases, followed by that phrase's arguments
} SlArgumentKind;

typedef enum SlArgumentFlags {
    SL_OPTIONAL = 1,
    SL_REPEATED = 2, // of a choice that ends the line: one or more, each once
    SL_SUBJECT = 4,  // tells this line from others of its command, as A and B do a rule
    SL_OR_ANY = 8,   // of a material: `any` is SL_ANY_MATERIAL
} SlArgumentFlags;

typedef enum SlFileKind { SL_FILE_MATERIALS, SL_FILE_PICTURE, SL_FILE_CELLS, SL_FILE_START } SlFileKind;

typedef struct SlPhrase SlPhrase;

typedef struct SlArgument {
    const char *name;
    SlArgumentKind kind;
    const char *help;
    double low, high;
    double usual; // of an optional number that is left out
    unsigned flags;
    SlFileKind file;
    const SlPhrase *choices; // up to one without a name
} SlArgument;

// A word and what follows it: a command, a shape, an action, or just a choice.
struct SlPhrase {
    const char *name;
    const SlArgument *arguments; // up to one without a name; NULL for none
};

typedef enum SlCommandFlags {
    SL_SETTING = 1,   // a second such line overrides the first, which is worth a warning
    SL_PASTED = 2,    // allowed in the rules that are pasted onto a recipe
    SL_ORIGINAL = 4,  // without its optional arguments, the first SomeLife program knew it
    SL_NEAR_TOP = 8,  // like a setting, its first line is added below `window` and not at the end
    SL_ANYWHERE = 16, // even before `window`
} SlCommandFlags;

typedef struct SlParser SlParser;
typedef struct SlValue SlValue;

typedef struct SlRecipeCommand {
    SlPhrase phrase;
    const char *help;
    // Gives a line its meaning. There is a value for each argument, and all are valid.
    void (*apply)(SlParser *parser, const SlValue *values);
    unsigned flags;
    // Warns of values that cannot act as written, once the whole recipe is known. Like `apply`, it may be NULL.
    void (*review)(SlParser *parser, const SlValue *values);
} SlRecipeCommand;

enum { SL_MAX_COMMANDS = 64 };
extern const SlRecipeCommand sl_recipe_commands[]; // `window` is first, here as in a recipe
extern const int sl_recipe_command_count;

const SlRecipeCommand *sl_find_command(const char *name); // in any letter case; or NULL
int sl_argument_count(const SlPhrase *phrase);
// An argument that the command, or one of its choices, is known to have.
const SlArgument *sl_argument(const char *command, const char *name);

// Fills `names` with those of a choice's phrases, and returns how many.
enum { SL_MAX_CHOICES = 32 };
int sl_choice_names(const SlArgument *argument, const char *names[SL_MAX_CHOICES]);

typedef struct SlSyntax {
    char text[96];
} SlSyntax;
SlSyntax sl_syntax(const SlPhrase *phrase); // such as "friction F [COLOR]"
