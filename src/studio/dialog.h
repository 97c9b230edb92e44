// The state of the dialog that is open, if one is.
#pragma once
#include "recipe/recipe.h"
#include "widgets/widgets.h"

typedef enum SlDialogKind {
    SL_DIALOG_NONE,
    SL_DIALOG_NEW,
    SL_DIALOG_OPEN,
    SL_DIALOG_SAVE,
    SL_DIALOG_CHOOSE
} SlDialogKind;

typedef struct SlNewWorld {
    bool is_from_above;
    char sides[2][16];
} SlNewWorld;

typedef struct SlFolderEntry {
    const char *name;
    bool is_folder;
    uint64_t size;
} SlFolderEntry;

typedef struct SlFileChooser {
    SlPath folder, chosen;
    SlNames names;
    SL_ARRAY(SlFolderEntry) entries; // those of the names that are shown
    SlScroll scroll;
    const SlRecipeCommand *command; // that wants the file
    char name[sizeof(SlLabel)], description[sizeof(SlLabel)];
    int format;
    bool may_replace; // the user has been told that the file exists
} SlFileChooser;

typedef struct SlDialog {
    SlDialogKind kind;
    bool is_fresh; // until the end of its first pass
    SlError problem;
    SlNewWorld new_world;
    SlFileChooser files;
} SlDialog;

void sl_file_chooser_free(SlFileChooser *files);
bool sl_check_file_name(const char *name, SlError *err); // that every system takes it
