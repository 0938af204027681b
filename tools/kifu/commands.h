#pragma once

int command_convert(int count, char **arguments);
int command_check(int count, char **arguments);
