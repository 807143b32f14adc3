#include "base/suggest.h"
#include "commands.h"
#include "flags.h"

#include "core/context.h"
#include "dispatch/op.h"

#include <halfstep/halfstep.h>

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

static bool matches(const char *name, const char *pattern) {
    if (!pattern) {
        return true;
    }
    return strpbrk(pattern, "*?[") ? fnmatch(pattern, name, FNM_CASEFOLD) == 0
                                   : strcasestr(name, pattern) != NULL;
}

void command_ops(hst_ctx *c, char **words) {
    const char *pattern = NULL;
    const char *plugin = NULL;
    bool all = false;
    struct flag flags[] = {
        {NULL, "PATTERN", "a part of the name, or a shell pattern for all of it", .text = &pattern},
        {"--all", NULL, "include the inner ops, whose names start with _", .on = &all},
        PLUGIN_FLAG(&plugin),
    };
    const char *description =
        "Lists ops, each with its signature, what it does and its autocast policy.";
    flags_parse(&(struct syntax){"ops", description, flags, COUNT_OF(flags)}, words);
    if (plugin && hst_plugin_load(c, plugin) != HST_OK) {
        return;
    }
    all = all || (pattern && pattern[0] == '_');

    struct suggestion nearest = {.typed = pattern};
    int64_t shown = 0;
    for (int64_t i = 0; i < hst_op_count(); i++) {
        const hst_op *op = hst_op_at(i);
        const char *name = hst_op_name(op);
        if (matches(name, pattern) && (all || !op_name_is_inner(name))) {
            printf("%s%s\n    %s\n    autocast: %s\n", shown++ ? "\n" : "", hst_op_signature(op),
                   hst_op_doc(op), hst_op_autocast(op));
        } else if (pattern) {
            suggestion_consider(&nearest, name);
        }
    }
    if (pattern && shown == 0) {
        context_fail(c, HST_ERR_NOT_FOUND, NULL, "no op matches '%s'%s", pattern, nearest.text);
    }
}
