#pragma once

int command_convert(int count, char **arguments);
int command_show(int count, char **arguments);
int command_check(int count, char **arguments);
int command_find(int count, char **arguments);
int command_names(int count, char **arguments);
