#include "run_flags.h"

#include "base/compiler.h"

void run_check_flags(const struct syntax *syntax) {
    const char *const need_folder[] = {"--resume", "--overwrite", "--stop-after", "--save-seconds",
                                       "--save-every"};
    for (int i = 0; i < COUNT_OF(need_folder); i++) {
        flags_require(syntax, need_folder[i], "--out");
    }
    flags_exclude(syntax, "--resume", "--overwrite");
    flags_exclude(syntax, "--save-seconds", "--save-every");
}

void run_recall_flags(hst_ctx *c, struct run *run, const struct syntax *syntax) {
    for (int i = 0; hst_ok(c) && i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        const char *saved = recipe_recall(&run->recipe, flag->name);
        char room[NUMBER_ROOM];
        if (flag->given && flag->bearing == FLAG_SHAPES_RUN) {
            recipe_compare(&run->recipe, flag->name, flag_value(flag, room));
        } else if (!flag->given && flag->bearing != FLAG_IS_FREE && saved) {
            flag_restore(syntax, flag, saved);
        }
    }
    run_refuse_changes(c, run);
}

void run_record_flags(hst_ctx *c, struct run *run, const struct syntax *syntax) {
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        char room[NUMBER_ROOM];
        if (flag->bearing == FLAG_SHAPES_RUN) {
            recipe_note(c, &run->recipe, flag->name, flag_value(flag, room));
        } else if (flag->bearing == FLAG_FINDS_INPUT) {
            recipe_note_path(&run->recipe, flag->name, flag_value(flag, room));
        }
    }
}
