/* Signals that ask the command to end, held back so that a run can save first. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

/* From here on SIGINT, SIGTERM and SIGHUP are only noted, but a SIGINT that follows one of them
 * ends the process at once. A closed pipe or a file size limit fails the write instead of ending
 * the process. */
void interrupt_defer(void);

/* The first signal that was noted, or 0. */
int interrupt_pending(void);

/* Notes a signal that came to another rank, unless one is noted already. */
void interrupt_adopt(int number);

/* Lets those three signals end the process at once again, as they must while it waits for input.
 * It forgets any that was noted. */
void interrupt_allow(void);

/* Ends the process by the signal that was noted, if any. A shell leaves its loop or script only
 * when a command dies of SIGINT, not when it exits with 130. */
void interrupt_deliver(void);

#endif
