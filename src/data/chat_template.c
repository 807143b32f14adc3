#include "data/chat_template.h"

#include "data/template_outline.h"

#include <stdlib.h>
#include <string.h>

#define ORIGIN "chat template"

static const struct turn_style chatml = {"<|im_start|>", "\n", "<|im_end|>", "\n", false};
static const struct turn_style llama = {"<|start_header_id|>", "<|end_header_id|>\n\n",
                                        "<|eot_id|>", "", true};

#define BEGIN "{{bos_token}}"
#define EACH(body) "{%for message in messages%}" body "{%endfor%}"
#define IF(condition, body) "{%if " condition "%}" body "{%endif%}"
#define ELSE "{%else%}"
#define HAS_SYSTEM "messages[0].role=='system'"

#define CHATML(role, content) "<|im_start|>" role "\n" content "<|im_end|>\n"
#define CHATML_TURN CHATML("{{message.role}}", "{{message.content}}")
#define CHATML_PROMPT IF("add_generation_prompt", "<|im_start|>assistant\n")

#define HEADER(role) "<|start_header_id|>" role "<|end_header_id|>\n\n"
#define LLAMA_TURN HEADER("{{message.role}}") "{{message.content|trim}}<|eot_id|>"
#define LLAMA_PROMPT IF("add_generation_prompt", HEADER("assistant"))
#define DATE_LABEL "Cutting Knowledge Date: December 2023\nToday Date: "
#define SET_DATE "{%set date_string='*'%}"

/* clang-format off */
#define LLAMA_3_TURNS \
    "{%set loop_messages=messages%}{%for message in loop_messages%}" \
    "{%set content='" HEADER("'+message.role+'") "'+message.content|trim+'<|eot_id|>'%}" \
    IF("loop.index0==0", "{%set content=bos_token+content%}") "{{content}}{%endfor%}"
#define DATED_LLAMA(set_date) \
    "{%set tools_in_user_message=true%}" set_date \
    IF(HAS_SYSTEM, "{%set system_message=messages[0].content|trim%}{%set messages=messages[1:]%}" \
       ELSE "{%set system_message=''%}") \
    HEADER("system") DATE_LABEL "{{date_string}}\n\n{{system_message}}<|eot_id|>" \
    EACH(LLAMA_TURN) LLAMA_PROMPT

/* What the * of an outline stands for. */
enum blank {
    BLANK_NONE,
    BLANK_SYSTEM,
    BLANK_DATE,
};

/* Each outline may follow BEGIN, unless it has the token itself. */
static const struct family {
    const struct turn_style *style;
    enum blank blank;
    bool has_begin_token;
    const char *outline;
} families[] = {
    {&chatml, BLANK_NONE, false, EACH(CHATML_TURN) CHATML_PROMPT},
    /* SmolLM2 and Qwen2 */
    {&chatml, BLANK_SYSTEM, false,
     EACH(IF("loop.first and messages[0].role!='system'", CHATML("system", "*")) CHATML_TURN)
     CHATML_PROMPT},
    /* Qwen2.5 */
    {&chatml, BLANK_SYSTEM, false,
     IF(HAS_SYSTEM, CHATML("system", "{{messages[0].content}}") ELSE CHATML("system", "*"))
     EACH(IF("(message.role=='user')or(message.role=='system'and not loop.first)"
             "or(message.role=='assistant'and not message.tool_calls)", CHATML_TURN))
     CHATML_PROMPT},
    {&llama, BLANK_NONE, false, EACH(LLAMA_TURN) LLAMA_PROMPT},
    /* Llama 3 */
    {&llama, BLANK_NONE, true, LLAMA_3_TURNS LLAMA_PROMPT},
    /* Its first release opens an answer even after a whole chat, where nothing would count. */
    {&llama, BLANK_NONE, true, LLAMA_3_TURNS HEADER("assistant")},
    /* Llama 3.1 */
    {&llama, BLANK_DATE, false, DATED_LLAMA(SET_DATE)},
    /* Llama 3.2. It gets the date that it has for want of a clock, so that runs can be repeated. */
    {&llama, BLANK_DATE, false,
     DATED_LLAMA(IF("strftime_now is defined",
                    "{%set date_string=strftime_now('%d %b %Y')%}" ELSE SET_DATE))},
};
/* clang-format on */

/* Whether the outline is the family's. If so, `blank` gets the plain text that fills the *. */
static bool matches(const struct family *family, const char *outline, struct text *blank) {
    if (family->blank == BLANK_NONE) {
        return strcmp(outline, family->outline) == 0;
    }
    size_t before = strcspn(family->outline, "*");
    const char *rest = family->outline + before + 1;
    size_t length = strlen(outline);
    if (length < before + strlen(rest) || strncmp(outline, family->outline, before) != 0) {
        return false;
    }
    size_t end = length - strlen(rest);
    if (strcmp(outline + end, rest) != 0 || before + strcspn(outline + before, "{'") < end) {
        return false;
    }
    for (const char *at = outline + before; at < outline + end; at++) {
        text_append(blank, "%c", *at == OUTLINE_BRACE ? '{' : *at == OUTLINE_QUOTE ? '\'' : *at);
    }
    return true;
}

static void adopt(hst_ctx *c, const struct family *family, const char *blank,
                  struct chat_template *template) {
    template->style = family->style;
    template->has_begin_token |= family->has_begin_token;
    if (family->blank != BLANK_NONE) {
        template->default_system =
            context_copy_text(c, ORIGIN, family->blank == BLANK_SYSTEM ? blank : "");
    }
    if (family->blank == BLANK_DATE) {
        struct text preface = {0};
        text_append(&preface, DATE_LABEL "%s\n\n", blank);
        template->system_preface = preface.bytes;
        if (preface.failed) {
            context_fail(c, HST_ERR_NO_MEMORY, ORIGIN, "out of memory");
        }
    }
}

void chat_template_recognize(hst_ctx *c, const char *source, struct chat_template *template) {
    *template = (struct chat_template){0};
    struct text outline = {0};
    struct text blank = {0};
    if (template_outline(source, &outline) && !outline.failed) {
        bool begins = strncmp(outline.bytes, BEGIN, strlen(BEGIN)) == 0;
        const char *rest = outline.bytes + (begins ? strlen(BEGIN) : 0);
        for (int i = 0; i < COUNT_OF(families) && !template->style; i++) {
            if (!(begins && families[i].has_begin_token) && matches(&families[i], rest, &blank)) {
                template->has_begin_token = begins;
                adopt(c, &families[i], blank.bytes ? blank.bytes : "", template);
            }
        }
    }
    if (outline.failed || blank.failed) {
        context_fail(c, HST_ERR_NO_MEMORY, ORIGIN, "out of memory");
    }
    text_free(&outline);
    text_free(&blank);
}

const char *chat_template_guess(const char *source) {
    /* The first row whose two marks are both there. */
    static const char *const signs[][3] = {
        {"<<SYS>>", "[INST]", "Llama 2's ([INST] and <<SYS>>)"},
        {"[INST]", "", "Mistral's ([INST])"},
        {"<start_of_turn>", "", "Gemma's"},
        {"<｜Assistant｜>", "", "DeepSeek's"},
        {"<|START_OF_TURN_TOKEN|>", "", "Command R's"},
        {"<|channel|>", "", "gpt-oss's (Harmony)"},
        {"<|header_start|>", "", "Llama 4's"},
        {"<|start_of_role|>", "", "Granite's"},
        {"[gMASK]", "", "GLM's"},
        {"<|im_sep|>", "", "Phi-4's"},
        {"<|assistant|>", "<|end|>", "Phi-3's"},
        {"<|assistant|>", "", "Zephyr's"},
        {"### Response", "", "Alpaca's"},
        {"ASSISTANT:", "", "Vicuna's"},
        {"<|im_start|>", "<think>", "Qwen3's, or another ChatML with <think>"},
        {"<|im_start|>", "", "an altered ChatML"},
        {"<|start_header_id|>", "", "an altered Llama 3"},
    };
    for (int i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(source, signs[i][0]) && strstr(source, signs[i][1])) {
            return signs[i][2];
        }
    }
    return NULL;
}

void chat_template_free(struct chat_template *template) {
    free(template->default_system);
    free(template->system_preface);
    *template = (struct chat_template){0};
}
