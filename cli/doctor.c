#include "doctor.h"

#include "output.h"

#include "distributed/group.h"
#include "io/draft.h"
#include "io/folder.h"

#include <halfstep/halfstep.h>

#include <stdio.h>
#include <string.h>

static void write_json(hst_ctx *c, const char *path, const char *json) {
    struct draft draft;
    if (json && draft_open(c, &draft, path)) {
        draft_write(c, &draft, json, (int64_t)strlen(json));
        draft_write(c, &draft, "\n", 1);
        draft_commit(c, &draft);
    }
}

static bool has_new_rules(hst_ctx *c, const struct trainer *trainer) {
    const char *text =
        trainer->report ? hst_policy_json(c, hst_report_policy(c, trainer->report)) : NULL;
    return text && strcmp(text, hst_policy_json(c, trainer->policy)) != 0;
}

static void write_files(hst_ctx *c, const struct trainer *trainer, hst_report *report,
                        const char *folder) {
    char path[PATH_MAX];
    folder_file(c, folder, "doctor.json", path);
    write_json(c, path, hst_report_json(c, report));
    folder_file(c, folder, "doctor.html", path);
    if (hst_report_save_html(c, report, path) == HST_OK) {
        fprintf(stderr, "wrote %s, and doctor.json beside it\n", path);
    }
    folder_file(c, folder, "doctor-policy.json", path);
    if (has_new_rules(c, trainer) &&
        hst_policy_save(c, hst_report_policy(c, trainer->report), path) == HST_OK) {
        fputs("to use the proposed rules, start the run again with:\n ", stderr);
        output_command_flag("--policy", path);
        fputc('\n', stderr);
    }
}

void doctor_report(hst_ctx *c, const struct run *run) {
    const struct trainer *trainer = run->trainer;
    if ((!trainer->report && !trainer->census) || !group_leads(trainer->group)) {
        return;
    }
    struct error failure = c->error;
    hst_error_clear(c);
    hst_report *report = trainer->report ? trainer->report : hst_census_report(c, trainer->census);
    if (hst_ok(c)) {
        fflush(stdout);
        fprintf(stderr, "the precision doctor says:\n%s", hst_report_summary(c, report));
    }
    if (run->settings.out || trainer->census) {
        write_files(c, trainer, report, run->settings.out ? run->settings.out : ".");
    } else if (has_new_rules(c, trainer)) {
        fprintf(stderr, "to use the proposed rules, save this in a file for --policy:\n%s",
                hst_policy_json(c, hst_report_policy(c, trainer->report)));
    }
    if (failure.status != HST_OK) {
        if (!hst_ok(c)) {
            fprintf(stderr, "halfstep: warning: %s\n", hst_error_message(c));
        }
        c->error = failure;
    }
}
