/* The files of examples/template, which the build turns into C. */
#ifndef AIV_HOST_CLI_TEMPLATES_H
#define AIV_HOST_CLI_TEMPLATES_H

extern const char template_kernel[];
extern const char template_cases[];

typedef struct embedded_file {
    const char *path, *text;
} embedded_file;

/* The Ascend C operator folders, one for each style: "memory/op_host/my_operator.cpp", ... The list
 * ends with a NULL path. */
extern const embedded_file template_files[];

#endif
