// Makes the current driver as bad as a real one can be. New buffers always hold rubbish.
#pragma once

typedef enum Fault {
    // A clear of a large buffer lands only after the next dispatch, over what that and the host have written.
    CLEARS_LATE,
    LOSES_LARGE_WRITES,
    MISCOMPUTES,   // forces reach half as far
    LOSES_CONTEXT, // nothing is run or read, and glGetError says why
    FALLS_SILENT,  // the same with no error, as in a context that was not made robust
} Fault;

// The calls that it replaces must have been made once, so that libepoxy has looked them up.
void bad_driver_install(Fault fault);
void bad_driver_remove(void); // Does nothing if none is installed.
