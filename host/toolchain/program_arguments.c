#include "host/toolchain/program_arguments.h"

#include "host/base/notice.h"
#include "host/base/path.h"

#include <fnmatch.h>
#include <string.h>

/* Each of these is a list of patterns. */
static const char takes_value[] =
    "-o -x -I -D -U -L -l -u -T -z -B -include -imacros -isystem -iquote -idirafter -isysroot -MF "
    "-MT -MQ -Xlinker -Xclang -Xpreprocessor -Xassembler -mllvm -target --param --sysroot "
    "--npu-arch --npu-soc";
static const char for_preprocessor[] =
    "-I* -D* -U* -include* -imacros* -isystem* -iquote* -idirafter* -M* -Wp,* -Xpreprocessor";
static const char for_linker[] =
    "-l* -L* -Wl,* -Xlinker -u -T -z -shared -rdynamic -static-lib* -pie -no-pie -s -fuse-ld=*";
/* The runtime stands in for the SDK's libraries, and the headers need C++17. */
static const char not_needed[] =
    "-lascendcl -lacl_rt -lruntime -lascendc_runtime -ltiling_api -lregister -lplatform -lc_sec "
    "-lunified_dlog -lascendalog -lgraph_base -ltikicpulib* -x* -std=*++98 -std=*++03 "
    "-std=*++1[14] "
    "--sanitizer --cce-* --asc-*";
static const char source_names[] = "*.asc *.cpp *.cc *.cxx *.c++ *.C *.cce *.c";

static bool matches(aiv_arena *arena, const char *patterns, const char *word) {
    word_list list = {0};
    list_add_split(arena, &list, patterns);
    for (size_t i = 0; i < list.count; i++) {
        if (fnmatch(list.items[i], word, 0) == 0) {
            return true;
        }
    }
    return false;
}

/* `name` is "dav-3510", or a chip's, such as "Ascend910B1". */
static bool take_chip(program_arguments *read, const char *name, aiv_error *error) {
    const build_chip *chip = build_chips;
    while (
        chip->name != NULL && strncasecmp(name, chip->name, strlen(chip->name)) != 0 &&
        !(text_starts_with(name, "dav-") && strcmp(name + strlen("dav-"), chip->arch_macro) == 0)) {
        chip++;
    }
    if (chip->name == NULL) {
        return aiv_fail(error, (aiv_location){0},
                        "aivsim does not simulate '%s'; it has dav-3510 (ascend950) and dav-2201 "
                        "(ascend910b)",
                        name);
    }
    if (read->chip != NULL && read->chip != chip) {
        return aiv_fail(error, (aiv_location){0}, "the options name two chips, %s and %s",
                        read->chip->name, name);
    }
    read->chip = chip;
    return true;
}

static bool take_goal(program_arguments *read, const char *word) {
    static const struct {
        const char *word;
        program_goal goal;
    } goals[] = {
        {"-c", GOAL_OBJECT}, {"-dc", GOAL_OBJECT}, {"-S", GOAL_ASSEMBLY},         {"-E", GOAL_TEXT},
        {"-M", GOAL_TEXT},   {"-MM", GOAL_TEXT},   {"-fsyntax-only", GOAL_SYNTAX}};
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        if (strcmp(word, goals[i].word) == 0) {
            read->goal = goals[i].goal > read->goal ? goals[i].goal : read->goal;
            return word[1] != 'M'; /* which the preprocessor needs too */
        }
    }
    return false;
}

static void note_option(aiv_arena *arena, program_arguments *read, const char *word) {
    read->writes_dependencies |= matches(arena, "-MD -MMD", word);
    read->names_dependency_file |= text_starts_with(word, "-MF");
    read->names_dependency_target |= matches(arena, "-MT* -MQ*", word);
    if (matches(arena, "--cce-auto-sync=off --cce-auto-sync=false", word)) {
        list_add(arena, &read->preprocess, "-DAIVSIM_AUTO_SYNC=false");
    } else if (strcmp(word, "--cce-ftz=false") == 0) {
        list_add(arena, &read->preprocess, "-DAIVSIM_FTZ=false");
    } else if (text_starts_with(word, "--cce-prec-")) {
        aiv_notice("aivsim: warning: %s is not applied; use `aivsim exec --set precision...`\n",
                   word);
    }
}

/* `value` is the next word if the option takes it, or else NULL. */
static bool take_option(aiv_arena *arena, program_arguments *read, const char *word,
                        const char *value, aiv_error *error) {
    if (matches(arena, "--npu-arch --npu-arch=* --npu-soc --npu-soc=*", word)) {
        return take_chip(read, value != NULL ? value : strchr(word, '=') + 1, error);
    }
    note_option(arena, read, word);
    if (text_starts_with(word, "-o")) {
        read->output = value != NULL ? value : word + 2;
    } else if (strcmp(word, "--enable-simt") == 0) {
        read->is_simt = true;
        list_add(arena, &read->preprocess, "-DAIVSIM_ENABLE_SIMT");
    } else if (!take_goal(read, word) && !matches(arena, not_needed, word)) {
        word_list *list = matches(arena, for_preprocessor, word) ? &read->preprocess
                          : matches(arena, for_linker, word)     ? &read->link
                                                                 : &read->common;
        list_add_all(arena, list, (const char *[]){word, value}, value != NULL ? 2 : 1);
    }
    return true;
}

bool program_arguments_read(aiv_arena *arena, aiv_strings words, program_arguments *read,
                            aiv_error *error) {
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (word[0] != '-') {
            if (matches(arena, source_names, word)) {
                ARRAY_ADD(arena, &read->sources, (program_source){word, read->link.count});
            }
            list_add(arena, &read->link, word);
            read->has_inputs = true;
            continue;
        }
        const bool has_value = matches(arena, takes_value, word);
        if (has_value && ++i == words.count) {
            return aiv_fail(error, (aiv_location){0}, "%s needs a value", word);
        }
        if (!take_option(arena, read, word, has_value ? words.items[i] : NULL, error)) {
            return false;
        }
    }
    return true;
}
