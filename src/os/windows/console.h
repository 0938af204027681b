#pragma once

// Makes the standard streams carry bytes as they are, and a console show them as UTF-8 with ANSI
// escape codes until the program exits.
void console_prepare(void);
