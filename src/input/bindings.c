#include "input/bindings.h"
#include "base/common.h"
#include "materials/materials.h"
#include <stdio.h>
#include <string.h>

enum { CTRL = SL_KEY_CTRL, SHIFT = SL_KEY_SHIFT };

static const SlBinding bindings[] = {
    {"Run", SL_IN_WINDOW | SL_IN_REPLAY, {' ', 'p'}, SL_CONTROL_PAUSE, 0, "Pause or play"},
    {"Run", SL_TERMINAL_LIVE, {'p'}, SL_CONTROL_PAUSE, 0, "Pause or play"},
    {"Run", SL_IN_LIVE, {'.'}, SL_CONTROL_STEP, 1, "One step"},
    {"Run", SL_EVERYWHERE, {'>'}, SL_CONTROL_SPEED, 1, "Faster"},
    {"Run", SL_EVERYWHERE, {'<'}, SL_CONTROL_SPEED, -1, "Slower"},
    {"Run", SL_IN_LIVE, {'r'}, SL_CONTROL_RESTART, 0, "Restart"},
    {"Run", SL_IN_LIVE, {'n'}, SL_CONTROL_NEW_SEED, 0, "Restart with a new seed"},
    {"Run", SL_WINDOW_LIVE, {SL_KEY_PAGE_DOWN}, SL_CONTROL_NEXT_RECIPE, 1, "Next recipe"},
    {"Run", SL_WINDOW_LIVE, {SL_KEY_PAGE_UP}, SL_CONTROL_NEXT_RECIPE, -1, "Previous recipe"},
    {"Run", SL_WINDOW_LIVE, {CTRL | 'z', 'u'}, SL_CONTROL_UNDO, 0, "Undo"},
    {"Run", SL_TERMINAL_LIVE, {'u'}, SL_CONTROL_UNDO, 0, "Undo"},
    {"Run", SL_WINDOW_LIVE, {CTRL | 'y', 'y', CTRL | SHIFT | 'z'}, SL_CONTROL_REDO, 0, "Redo"},
    {"Run", SL_TERMINAL_LIVE, {'y'}, SL_CONTROL_REDO, 0, "Redo"},
    {"Run", SL_WINDOW_LIVE, {CTRL | SL_KEY_DELETE}, SL_CONTROL_CLEAR_HISTORY, 0, "Clear the undo history"},
    {"Run", SL_IN_WINDOW, {'q', CTRL | 'q'}, SL_CONTROL_QUIT, 0, "Quit"},
    {"Run", SL_IN_TERMINAL, {'q'}, SL_CONTROL_QUIT, 0, "Quit"},

    {"Materials", SL_IN_LIVE, {'1'}, SL_CONTROL_MATERIAL, SL_SAND, "Sand"},
    {"Materials", SL_IN_LIVE, {'2'}, SL_CONTROL_MATERIAL, SL_WATER, "Water"},
    {"Materials", SL_IN_LIVE, {'3'}, SL_CONTROL_MATERIAL, SL_WALL, "Wall"},
    {"Materials", SL_IN_LIVE, {'4'}, SL_CONTROL_MATERIAL, SL_OIL, "Oil"},
    {"Materials", SL_IN_LIVE, {'5'}, SL_CONTROL_MATERIAL, SL_FIRE, "Fire"},
    {"Materials", SL_IN_LIVE, {'6'}, SL_CONTROL_MATERIAL, SL_PLANT, "Plant"},
    {"Materials", SL_IN_LIVE, {'7'}, SL_CONTROL_MATERIAL, SL_STEAM, "Steam"},
    {"Materials", SL_IN_LIVE, {'8'}, SL_CONTROL_MATERIAL, SL_WOOD, "Wood"},
    {"Materials", SL_IN_LIVE, {'9'}, SL_CONTROL_MATERIAL, SL_MUD, "Mud"},
    {"Materials", SL_TERMINAL_LIVE, {'0', 'e'}, SL_CONTROL_MATERIAL, SL_EMPTY, "Erase"},
    {"Materials", SL_IN_LIVE, {'m'}, SL_CONTROL_NEXT_MATERIAL, 1, "Next material"},
    {"Materials", SL_IN_LIVE, {'M'}, SL_CONTROL_NEXT_MATERIAL, -1, "Previous material"},
    {"Materials", SL_IN_LIVE, {'s'}, SL_CONTROL_NEXT_SPECIES, 1, "Next species"},
    {"Materials", SL_IN_LIVE, {'S'}, SL_CONTROL_NEXT_SPECIES, -1, "Previous species"},

    {"Brushes", SL_TERMINAL_LIVE, {' '}, SL_CONTROL_PLACE, 0, "Place at the cursor"},
    {"Brushes", SL_TERMINAL_LIVE, {'c'}, SL_CONTROL_CLEAR_NEARBY, 0, "Clear near the cursor"},
    {"Brushes", SL_WINDOW_LIVE, {'b'}, SL_CONTROL_TOOL, SL_TOOL_PAINT, "Paint"},
    {"Brushes", SL_WINDOW_LIVE, {'l'}, SL_CONTROL_TOOL, SL_TOOL_LINE, "Straight line"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'b'}, SL_CONTROL_TOOL, SL_TOOL_BOX, "Box"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'l'}, SL_CONTROL_TOOL, SL_TOOL_ELLIPSE, "Oval"},
    {"Brushes", SL_WINDOW_LIVE, {'f'}, SL_CONTROL_TOOL, SL_TOOL_FLOOD, "Flood fill"},
    {"Brushes", SL_WINDOW_LIVE, {'e', '0'}, SL_CONTROL_TOOL, SL_TOOL_ERASE, "Erase"},
    {"Brushes", SL_WINDOW_LIVE, {'w'}, SL_CONTROL_TOOL, SL_TOOL_WIND, "Wind"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'w'}, SL_CONTROL_TOOL, SL_TOOL_GRAB, "Grab and stir"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'g'}, SL_CONTROL_TOOL, SL_TOOL_HEAT, "Heat cells"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'k'}, SL_CONTROL_TOOL, SL_TOOL_COOL, "Cool cells"},
    {"Brushes", SL_WINDOW_LIVE, {'a'}, SL_CONTROL_TOOL, SL_TOOL_ADD, "Add particles"},
    {"Brushes", SL_WINDOW_LIVE, {'d'}, SL_CONTROL_TOOL, SL_TOOL_REMOVE, "Remove particles"},
    {"Brushes", SL_WINDOW_LIVE, {'z'}, SL_CONTROL_TOOL, SL_TOOL_ATTRACT, "Attract particles"},
    {"Brushes", SL_WINDOW_LIVE, {'x'}, SL_CONTROL_TOOL, SL_TOOL_REPEL, "Repel particles"},
    {"Brushes", SL_WINDOW_LIVE, {'h'}, SL_CONTROL_TOOL, SL_TOOL_PAN, "Drag the view"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'p'}, SL_CONTROL_TOOL, SL_TOOL_PICK, "Pick a material"},
    {"Brushes", SL_WINDOW_LIVE, {CTRL | 'i'}, SL_CONTROL_TOOL, SL_TOOL_INSPECT, "Inspect a creature"},
    {"Brushes", SL_WINDOW_LIVE, {'o'}, SL_CONTROL_REPLACE, 0, "Paint over other cells"},
    {"Brushes", SL_IN_LIVE, {']'}, SL_CONTROL_BRUSH_SIZE, 1, "Larger brush"},
    {"Brushes", SL_IN_LIVE, {'['}, SL_CONTROL_BRUSH_SIZE, -1, "Smaller brush"},

    {"Building", SL_WINDOW_LIVE, {'t'}, SL_CONTROL_TOOL, SL_TOOL_PARTS, "Move and change parts"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 'm'}, SL_CONTROL_TOOL, SL_TOOL_SELECT, "Select cells"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 'a'}, SL_CONTROL_SELECT_ALL, 0, "Select all"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 'x'}, SL_CONTROL_CUT, 0, "Cut the selection"},
    {"Building", SL_WINDOW_LIVE, {SL_KEY_DELETE}, SL_CONTROL_DELETE, 0, "Delete it, or a part"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 'h'}, SL_CONTROL_FLIP, 0, "Mirror it"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 'f'}, SL_CONTROL_FLIP, 1, "Flip it upside down"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 'r'}, SL_CONTROL_TURN, 0, "Turn it clockwise"},
    {"Building", SL_WINDOW_LIVE, {SHIFT | SL_KEY_DELETE}, SL_CONTROL_CLEAR_ALL, 0, "Clear all"},
    {"Building", SL_WINDOW_LIVE, {CTRL | 't'}, SL_CONTROL_START_HERE, 0, "Start from here"},

    {"Rules", SL_WINDOW_LIVE, {'g'}, SL_CONTROL_RANDOMISE, 0, "Generate new rules"},
    {"Rules", SL_WINDOW_LIVE, {'j'}, SL_CONTROL_MUTATE, 0, "Mutate the rules a little"},
    {"Rules", SL_IN_WINDOW, {CTRL | 'c'}, SL_CONTROL_COPY, 0, "Copy selection or recipe"},
    {"Rules", SL_IN_WINDOW, {CTRL | SHIFT | 'c'}, SL_CONTROL_COPY_RULES, 0, "Copy only the rules"},
    {"Rules", SL_WINDOW_LIVE, {CTRL | 'v'}, SL_CONTROL_PASTE, 0, "Paste cells, recipe or rules"},

    {"Replay", SL_IN_REPLAY, {SL_KEY_RIGHT, '.'}, SL_CONTROL_STEP, 1, "One frame on"},
    {"Replay", SL_IN_REPLAY, {SL_KEY_LEFT, ','}, SL_CONTROL_STEP, -1, "One frame back"},
    {"Replay", SL_IN_REPLAY, {SL_KEY_PAGE_DOWN}, SL_CONTROL_SEEK, 10, "Skip on"},
    {"Replay", SL_IN_REPLAY, {SL_KEY_PAGE_UP}, SL_CONTROL_SEEK, -10, "Skip back"},
    {"Replay", SL_IN_REPLAY, {SL_KEY_HOME, 'r'}, SL_CONTROL_SEEK, -100, "First frame"},
    {"Replay", SL_IN_REPLAY, {SL_KEY_END}, SL_CONTROL_SEEK, 100, "Last frame"},
    {"Replay", SL_IN_REPLAY, {'b'}, SL_CONTROL_REVERSE, 0, "Play backwards"},
    {"Replay", SL_IN_REPLAY, {'l'}, SL_CONTROL_LOOP, 0, "Loop"},
    {"Replay", SL_IN_REPLAY, {'t'}, SL_CONTROL_TAKE_OVER, 0, "Take over live"},

    {"View", SL_IN_LIVE, {SL_KEY_LEFT}, SL_CONTROL_MOVE_X, -1, "Move left"},
    {"View", SL_IN_LIVE, {SL_KEY_RIGHT}, SL_CONTROL_MOVE_X, 1, "Move right"},
    {"View", SL_IN_LIVE, {SL_KEY_UP}, SL_CONTROL_MOVE_Y, -1, "Move up"},
    {"View", SL_IN_LIVE, {SL_KEY_DOWN}, SL_CONTROL_MOVE_Y, 1, "Move down"},
    {"View", SL_TERMINAL_LIVE, {SHIFT | SL_KEY_LEFT}, SL_CONTROL_MOVE_X, -8, "Jump left"},
    {"View", SL_TERMINAL_LIVE, {SHIFT | SL_KEY_RIGHT}, SL_CONTROL_MOVE_X, 8, "Jump right"},
    {"View", SL_TERMINAL_LIVE, {SHIFT | SL_KEY_UP}, SL_CONTROL_MOVE_Y, -8, "Jump up"},
    {"View", SL_TERMINAL_LIVE, {SHIFT | SL_KEY_DOWN}, SL_CONTROL_MOVE_Y, 8, "Jump down"},
    {"View", SL_IN_WINDOW, {'+', '='}, SL_CONTROL_ZOOM, 1, "Zoom in"},
    {"View", SL_IN_WINDOW, {'-'}, SL_CONTROL_ZOOM, -1, "Zoom out"},
    {"View", SL_IN_WINDOW, {'v'}, SL_CONTROL_FIT, 0, "Fit the whole world"},
    {"View", SL_IN_WINDOW, {'c'}, SL_CONTROL_FOLLOW, 0, "Follow a creature"},
    {"View", SL_IN_WINDOW, {SL_KEY_F11}, SL_CONTROL_FULLSCREEN, 0, "Fullscreen"},
    {"View", SL_EVERYWHERE, {SL_KEY_TAB}, SL_CONTROL_PANEL, 0, "Hide or show the panel"},
    {"View", SL_IN_WINDOW, {SL_KEY_F6}, SL_CONTROL_FOCUS, 0, "Work the controls by keys"},
    {"View", SL_EVERYWHERE, {'?', SL_KEY_F1}, SL_CONTROL_HELP, 0, "List the controls"},
    {"View", SL_EVERYWHERE, {SL_KEY_ESCAPE}, SL_CONTROL_DISMISS, 0, "Close or cancel"},

    {"Files", SL_WINDOW_LIVE, {CTRL | 'n'}, SL_CONTROL_NEW, 0, "New world"},
    {"Files", SL_IN_WINDOW, {CTRL | 'o'}, SL_CONTROL_OPEN, 0, "Open"},
    {"Files", SL_WINDOW_LIVE, {CTRL | 's'}, SL_CONTROL_SAVE, 0, "Save"},
    {"Files", SL_WINDOW_LIVE, {CTRL | SHIFT | 's'}, SL_CONTROL_SAVE_AS, 0, "Save as"},
    {"Files", SL_IN_WINDOW, {SL_KEY_F12, 'i'}, SL_CONTROL_SCREENSHOT, 0, "Save a screenshot"},
    {"Files", SL_IN_LIVE, {SL_KEY_F9}, SL_CONTROL_RECORD, 0, "Start or stop recording"},
    {"Files", SL_WINDOW_LIVE, {'k'}, SL_CONTROL_SAVE_WORLD, 0, "Save a numbered copy"},
    {"Files", SL_TERMINAL_LIVE, {'k'}, SL_CONTROL_SAVE_WORLD, 0, "Save the world"},
    {"Files", SL_IN_WINDOW, {CTRL | 'e'}, SL_CONTROL_SAVE_RECIPE, 0, "Save the recipe"},
};

static const SlGesture gestures[] = {
    {SL_WINDOW_LIVE, "Left drag", "Use the brush"},
    {SL_WINDOW_REPLAY, "Left drag", "Drag the view"},
    {SL_WINDOW_LIVE, "Shift+Drag", "Snap to 45° or a square"},
    {SL_IN_WINDOW, "Right drag", "Drag the view"},
    {SL_IN_WINDOW, "Wheel", "Zoom at the pointer"},
    {SL_WINDOW_LIVE, "Ctrl+Wheel", "Change the brush size"},
    {SL_TERMINAL_LIVE, "Left drag", "Paint"},
    {SL_TERMINAL_REPLAY, "Left drag", "Seek along the timeline"},
};

const SlBinding *sl_binding(int index) { return index < SL_COUNT_OF(bindings) ? &bindings[index] : NULL; }

const SlGesture *sl_gesture(int index) { return index < SL_COUNT_OF(gestures) ? &gestures[index] : NULL; }

static const SlBinding *find_key(SlKey key, SlScope scope)
{
    for (const SlBinding *binding = bindings; binding < bindings + SL_COUNT_OF(bindings); binding++) {
        for (int i = 0; i < SL_KEYS_PER_BINDING && binding->keys[i]; i++) {
            if (binding->keys[i] == key && (binding->scope & scope)) { return binding; }
        }
    }
    return NULL;
}

const SlBinding *sl_binding_for_key(SlKey key, SlScope scope)
{
    const SlBinding *binding = find_key(key, scope);
    return !binding && key >= 'A' && key <= 'Z' ? find_key(key - 'A' + 'a', scope) : binding;
}

const SlBinding *sl_binding_for_control(SlControl control, int argument, SlScope scope)
{
    for (const SlBinding *binding = bindings; binding < bindings + SL_COUNT_OF(bindings); binding++) {
        if (binding->control == control && binding->argument == argument && (binding->scope & scope)) {
            return binding;
        }
    }
    return NULL;
}

static void name_key(SlKey key, char *text, size_t size)
{
    static const char *const names[] = {"Left", "Right", "Up",  "Down", "Home",  "End",      "PgUp",
                                        "PgDn", "Tab",   "Esc", "Del",  "Enter", "Backspace"};
    _Static_assert(SL_COUNT_OF(names) == SL_KEY_F1 - SL_KEY_LEFT, "each key has a name");
    const int plain = key & ~(CTRL | SHIFT);
    const char *ctrl = key & CTRL ? "Ctrl+" : "";
    const char *shift = (key & SHIFT) || (plain >= 'A' && plain <= 'Z') ? "Shift+" : "";
    if (plain >= SL_KEY_F1) {
        snprintf(text, size, "%s%sF%d", ctrl, shift, plain - SL_KEY_F1 + 1);
    } else if (plain >= SL_KEY_LEFT || plain == ' ') {
        snprintf(text, size, "%s%s%s", ctrl, shift, plain == ' ' ? "Space" : names[plain - SL_KEY_LEFT]);
    } else {
        snprintf(text, size, "%s%s%c", ctrl, shift, plain >= 'a' && plain <= 'z' ? plain - 'a' + 'A' : plain);
    }
}

SlKeyNames sl_binding_keys(const SlBinding *binding)
{
    SlKeyNames names = {""};
    for (int i = 0; i < SL_KEYS_PER_BINDING && binding->keys[i]; i++) {
        char name[sizeof names.text];
        name_key(binding->keys[i], name, sizeof name);
        const size_t used = strlen(names.text);
        snprintf(names.text + used, sizeof names.text - used, "%s%s", i ? SL_KEY_SEPARATOR : "", name);
    }
    return names;
}

static void print_row(FILE *file, const char *keys, const char *description, SlScope scope)
{
    const char *only = !(scope & SL_IN_LIVE) ? " (in a replay)" : "";
    fprintf(file, "    %-30s %s%s\n", keys, description, only);
}

static void print_host(FILE *file, const char *title, SlScope host)
{
    fprintf(file, "%s\n", title);
    const char *group = "";
    for (const SlBinding *binding = bindings; binding < bindings + SL_COUNT_OF(bindings); binding++) {
        if (!(binding->scope & host)) { continue; }
        if (strcmp(group, binding->group) != 0) { fprintf(file, "  %s\n", binding->group); }
        group = binding->group;
        print_row(file, sl_binding_keys(binding).text, binding->description, binding->scope & host);
    }
    fputs("  Mouse\n", file);
    for (const SlGesture *gesture = gestures; gesture < gestures + SL_COUNT_OF(gestures); gesture++) {
        if (gesture->scope & host) { print_row(file, gesture->name, gesture->description, gesture->scope & host); }
    }
}

void sl_bindings_print(FILE *file)
{
    print_host(file, "In the window", SL_IN_WINDOW);
    fputc('\n', file);
    print_host(file, "In the terminal", SL_IN_TERMINAL);
}
