/* Each command takes the words after its name, which end with NULL, and fails by leaving an error
 * on the context. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include <halfstep/types.h>

void command_train(hst_ctx *c, char **words);
void command_eval(hst_ctx *c, char **words);
void command_finetune(hst_ctx *c, char **words);
void command_generate(hst_ctx *c, char **words);
void command_tokenize(hst_ctx *c, char **words);
void command_bench(hst_ctx *c, char **words);
void command_info(hst_ctx *c, char **words);
void command_ops(hst_ctx *c, char **words);

#endif
