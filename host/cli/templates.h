/* The files of examples/template, which the build turns into C. */
#ifndef AIV_HOST_CLI_TEMPLATES_H
#define AIV_HOST_CLI_TEMPLATES_H

extern const char template_kernel[];
extern const char template_cases[];

#endif
