/* What the library reads and writes is the same in every locale. Each test does its work once in
 * "C" and twice in each other locale, set for the process and for the thread, and compares the
 * folders that it wrote. The locales are compiled from the sources in Debian's `locales`. */
#include "support/library.h"
#include "support/models.h"
#include "support/programs.h"
#include "support/runs.h"

#include <ctype.h>
#include <ftw.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    char *language;
    char *characters;
    const char *point;
} locales[] = {
    {"de_DE", "ISO-8859-1", ","},
    {"tr_TR", "ISO-8859-9", ","}, /* where the small letter of I is not i */
    {"ps_AF", "UTF-8", "\xD9\xAB"},
};

static int make_locales(void **state) {
    char folder[PATH_MAX];
    assert_int_equal(scratch_enter(state), 0);
    assert_int_equal(mkdir("locales", 0777), 0);
    assert_int_equal(setenv("LOCPATH", realpath("locales", folder), 1), 0);
    for (size_t i = 0; i < sizeof locales / sizeof *locales; i++) {
        snprintf(folder, sizeof folder, "locales/%s", locales[i].language);
        program_run(0, (char *[]){"/usr/bin/env", "localedef", "-i", locales[i].language, "-f",
                                  locales[i].characters, folder, NULL});
    }
    return 0;
}

/* Comparing */

static int files_compared;

static int compare_file(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)walk;
    char twin[PATH_MAX];
    snprintf(twin, sizeof twin, "actual%s", path + strlen("wanted"));
    if (type == FTW_F && !same_files(path, twin)) {
        fail_msg("%s differs where the point is \"%s\":\n%s\nIn \"C\" it is:\n%s", twin,
                 nl_langinfo(RADIXCHAR), file_read(twin).data, file_read(path).data);
    }
    files_compared += type == FTW_F;
    return 0;
}

/* Always in a folder of one name, since a run records its paths. */
static void run_work(void (*work)(hst_ctx *c)) {
    assert_true(mkdir("actual", 0777) == 0 && chdir("actual") == 0);
    hst_ctx *c = hst_ctx_new();
    work(c);
    expect_ok(c);
    hst_ctx_free(c);
    assert_int_equal(chdir(".."), 0);
}

/* The point of the caller's locale, which its callbacks must see too. */
static const char *point;

static void expect_the_callers_locale(void) {
    assert_string_equal(nl_langinfo(RADIXCHAR), point);
}

static void compare_work(void (*work)(hst_ctx *c)) {
    /* Every thread shares this buffer, so the library must not fill it with its own answer. */
    const struct lconv *shared = localeconv();
    locale_t before = uselocale((locale_t)0);
    run_work(work);
    assert_ptr_equal(uselocale((locale_t)0), before);
    assert_string_equal(shared->decimal_point, point);
    expect_the_callers_locale();

    files_compared = 0;
    assert_int_equal(nftw("wanted", compare_file, 8, FTW_PHYS), 0);
    assert_true(files_compared > 0);
    folder_remove("actual");
}

static void expect_the_same_in_every_locale(void (*work)(hst_ctx *c)) {
    point = ".";
    run_work(work);
    assert_int_equal(rename("actual", "wanted"), 0);
    for (size_t i = 0; i < sizeof locales / sizeof *locales; i++) {
        point = locales[i].point;
        assert_non_null(setlocale(LC_ALL, locales[i].language));
        assert_int_equal(tolower('I') != 'i', strcmp(locales[i].language, "tr_TR") == 0);
        compare_work(work);

        /* newlocale() would leak its copy of LOCPATH. */
        locale_t own = duplocale(LC_GLOBAL_LOCALE);
        setlocale(LC_ALL, "C");
        assert_non_null(uselocale(own));
        compare_work(work);
        uselocale(LC_GLOBAL_LOCALE);
        freelocale(own);
    }
    folder_remove("wanted");
}

/* Recording */

static void note(const char *text) {
    FILE *file = fopen("notes", "ae");
    assert_true(file && text);
    fprintf(file, "%s\n", text);
    fclose(file);
}

static void note_error(hst_ctx *c, hst_status status, const char *fragment) {
    note(hst_error_message(c));
    expect_error(c, status, fragment);
}

static void note_warning(const char *message, void *user) {
    (void)user;
    expect_the_callers_locale();
    note(message);
}

/* Times differ from run to run, so each row of digits after `mark`, to the end of its line, becomes
 * one zero. */
static void blank_times(const char *path, const char *mark) {
    struct contents text = file_read(path);
    size_t length = 0;
    bool blanks = false;
    for (const char *at = text.data; *at; at++) {
        blanks = *at != '\n' && (blanks || strncmp(at, mark, strlen(mark)) == 0);
        size_t digits = blanks ? strspn(at, "0123456789") : 0;
        at += digits > 0 ? digits - 1 : 0;
        text.data[length++] = (char)(digits > 0 ? '0' : *at);
    }
    file_write(path, text.data, length);
    free(text.data);
}

/* The work */

static void define_an_op(hst_ctx *c) {
    const hst_op *op =
        hst_op_define(c, "t::INIT(Tensor I, float rate=1.5e-3, Scalar i=-0.25) -> Tensor");
    hst_list *defaults = hst_op_defaults(c, op);
    hst_value rate;
    hst_list_peek(c, defaults, 0, &rate);
    expect_near(rate.as.real, 1.5e-3, 0);
    note(hst_op_signature(op));
    hst_op_undefine(c, op);
    hst_op_define(c, "t::f(Tensor \xE9) -> Tensor");
    note_error(c, HST_ERR_ARGUMENT, "column");
    hst_op_define(c, "t::f(Tensor x, float rate=1,5) -> Tensor");
    note_error(c, HST_ERR_ARGUMENT, "column");
}

static void match_patterns(hst_ctx *c) {
    static const struct {
        const char *pattern;
        const char *name;
        bool matches;
    } cases[] = {
        {"[a-z]*", "fc", true},         {"[a-z]*", "Fc", false},  {"[A-Z]*", "fc", false},
        {"[a-z]*", "\xC3\xA9", false},  {"?", "\xC3\xA9", false}, {"??", "\xC3\xA9", true},
        {"[[:alpha:]]", "\xE9", false}, {"[[=a=]]", "A", false},  {"*\xFF", "a\xFF", true},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hst_list *named = hst_list_new(c);
        hst_list_append_tensor(c, named, cases[i].name, LEAF(c, 1));
        hst_optim *optim = hst_optim_sgd(c, named, 0.5);
        expect_ok(c);
        hst_optim_set_matching(c, optim, cases[i].pattern, "weight_decay", 0.5);
        assert_int_equal(hst_ok(c), cases[i].matches);
        hst_error_clear(c);
    }
    hst_policy *policy = hst_policy_parse(
        c, "{\"version\": 1, \"rules\": [{\"modules\": \"[a-z]*\", \"deny\": [\"mm\"]}]}");
    hst_policy_save(c, policy, "policy.json");
    hst_autocast_policy_begin(c, HST_F16, hst_policy_load(c, "policy.json"));
    hst_tensor *x = hst_ones(c, SIZES(1, 1), HST_F32);
    hst_module_path_set(c, "head");
    assert_int_equal(hst_tensor_dtype(c, hst_mm(c, x, x)), HST_F32);
    hst_module_path_set(c, "\xC3\xA9tage");
    assert_int_equal(hst_tensor_dtype(c, hst_mm(c, x, x)), HST_F16);
}

static void provoke_messages(hst_ctx *c) {
    hst_optim_adamw(c, list_of(c, LEAF(c, 1)), -0.5);
    note_error(c, HST_ERR_ARGUMENT, "-0.5");
    hst_nn_dropout(c, 1234.5);
    note_error(c, HST_ERR_ARGUMENT, "1234.5");
    hst_policy_deny(c, hst_policy_new(c, HST_O1), "SIN", NULL);
    note_error(c, HST_ERR_ARGUMENT, "did you mean sin?");
    hst_policy_deny(c, hst_policy_new(c, HST_O1), "SIGMOID", NULL);
    note_error(c, HST_ERR_ARGUMENT, "did you mean sigmoid?");
    hst_policy_parse(c, "{\"version\": 1.5 2.5}");
    note_error(c, HST_ERR_CORRUPT, "2.5");
    hst_policy_load(c, "absent");
    note_error(c, HST_ERR_NOT_FOUND, "No such file or directory");
}

static void save_and_load(hst_ctx *c) {
    hst_module *model = make_mlp(c, 2, 3, 2);
    hst_optim *optim = hst_optim_adamw(c, hst_module_parameters(c, model), 0.015);
    optim = hst_optim_scaled(c, optim, scaler_at(c, 2.5, 1));
    hst_optim_backward_step(c, optim, hst_sum(c, hst_forward(c, model, VECTOR(c, HST_F32, 1, 2))));
    hst_checkpoint *set = set_of(c, "optim", optim);
    hst_checkpoint_add(c, set, "model", model);
    hst_checkpoint_set_value(c, set, "loss", &(hst_value){HST_KIND_FLOAT, .as.real = 0.1});
    hst_checkpoint_save(c, set, "checkpoint");
    hst_optim_set_lr(c, optim, 7);
    load_set(c, set, "checkpoint");
    expect_near(hst_optim_lr(c, optim), 0.015, 0);
    assert_true(set_matches_file(c, set, "checkpoint"));
}

/* A second call resumes, so it reads the configs, the recipe and the metrics. */
static void finetune(hst_ctx *c) {
    write_quoted("data.JSONL",
                 "{`prompt`: `rain`, `completion`: ` in the hills`, `score`: 0.5}\n"
                 "{`prompt`: `a hen`, `completion`: ` in a pen, and another hen too`}\n");
    hst_set_warning_callback(c, note_warning, NULL, NULL);
    hst_finetune_options options;
    hst_finetune_options_init(&options, sizeof options);
    options.lora = 2;
    options.lora_alpha = 2.5;
    options.lr = 0.0125;
    options.seq_len = 20;
    options.batch_size = options.stop_after = options.resume = 1;
    options.max_steps = 2;
    options.held_out = 0;
    hst_finetune_with(c, "../llama", "data.JSONL", "run", &options);
    options.lr = 0.025;
    hst_finetune_with(c, "../llama", "data.JSONL", "run", &options);
    note_error(c, HST_ERR_ARGUMENT, "0.0125");
    options.lr = 0.0125;
    options.stop_after = 0;
    hst_finetune_with(c, "../llama", "data.JSONL", "run", &options);
    expect_ok(c);
    expect_in_file("run/adapter_config.json", "\"lora_alpha\": 2.5");
    expect_in_file("notes", "truncated");
    blank_times("run/metrics.jsonl", "second");
    hst_pretrained_load(c, "../damaged");
    note_error(c, HST_ERR_CORRUPT, "-0.5");
}

static void give_sum(hst_ctx *c, hst_list *loss, void *model) {
    expect_the_callers_locale();
    hst_tensor *outputs = hst_forward(c, model, VECTOR(c, HST_F32, 1.25e7, 1));
    hst_list_append_tensor(c, loss, NULL, hst_sum(c, outputs));
}

static void write_report(hst_ctx *c, hst_report *report, const char *page) {
    note(hst_report_summary(c, report));
    note(hst_report_json(c, report));
    hst_report_save_html(c, report, page);
}

static void consult_the_doctor(hst_ctx *c) {
    hst_module *model = make_mlp(c, 2, 3, 2);
    hst_list *parameters = hst_module_parameters(c, model);
    write_report(c, hst_diagnose(c, parameters, HST_F16, give_sum, model), "diagnosis.html");
    hst_census *census = hst_census_new(c, parameters);
    hst_census_begin(c, census);
    for (int step = 1; step <= 3; step++) {
        hst_tensor *x = random_tensor(c, HST_F32, SIZES(1, 2));
        hst_backward(c, loss_in_region(c, HST_F16, model, x, VECTOR(c, HST_I64, 1)));
        hst_census_add_step(c, census, 1.5 / step, 0.5 * step, step == 2);
    }
    write_report(c, hst_census_report(c, census), "census.html");
    expect_in_file("census.html", "<svg");
}

static void profile_an_op(hst_ctx *c) {
    hst_tensor *x = hst_ones(c, SIZES(1100), HST_F32);
    hst_profile *profile = hst_profile_new(c);
    hst_scope scope = hst_profile_begin(c, profile);
    hst_exp(c, x);
    hst_scope_end(c, scope);
    hst_profile_save_trace(c, profile, "trace.json");
    expect_ok(c);
    blank_times("trace.json", "\"");
    expect_in_file("trace.json", "\"dur\":0.0");
    const char *table = hst_summary_table(c, hst_profile_summarize(c, profile, false), NULL, -1);
    assert_non_null(strstr(table, "100.0"));
}

static void schemas_and_their_defaults_are_the_same(void **state) {
    (void)state;
    expect_the_same_in_every_locale(define_an_op);
}

static void patterns_and_policies_are_the_same(void **state) {
    (void)state;
    expect_the_same_in_every_locale(match_patterns);
}

static void messages_are_the_same(void **state) {
    (void)state;
    expect_the_same_in_every_locale(provoke_messages);
}

static void checkpoints_are_the_same(void **state) {
    (void)state;
    expect_the_same_in_every_locale(save_and_load);
}

static void configs_recipes_and_metrics_are_the_same(void **state) {
    (void)state;
    write_small_llama("llama");
    write_small_llama("damaged");
    patch_json_file("llama/config.json", "{`rms_norm_eps`: 0.125}");
    patch_json_file("damaged/config.json", "{`rms_norm_eps`: -0.5}");
    expect_the_same_in_every_locale(finetune);
}

static void the_doctors_reports_are_the_same(void **state) {
    (void)state;
    expect_the_same_in_every_locale(consult_the_doctor);
}

static void profiles_are_the_same(void **state) {
    (void)state;
    expect_the_same_in_every_locale(profile_an_op);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(schemas_and_their_defaults_are_the_same),
        cmocka_unit_test(patterns_and_policies_are_the_same),
        cmocka_unit_test(messages_are_the_same),
        cmocka_unit_test(checkpoints_are_the_same),
        cmocka_unit_test(configs_recipes_and_metrics_are_the_same),
        cmocka_unit_test(the_doctors_reports_are_the_same),
        cmocka_unit_test(profiles_are_the_same),
    };
    return cmocka_run_group_tests(tests, make_locales, scratch_leave);
}
