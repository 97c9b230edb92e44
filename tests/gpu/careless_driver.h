// Makes the current driver as unkind as a real one can be: new buffers hold rubbish, and a buffer's clear overtakes
// whatever the host writes to it afterwards.
#pragma once

// The calls that it replaces must have been made once, so that libepoxy has looked them up.
void careless_driver_install(void);
void careless_driver_remove(void);
