#include "emulator/terminal.h"

#include "emulator/interrupt.h"
#include "emulator/picture.h"

#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CSI "\033["

enum {
    KEY_LEAVE = 0x1D, // Ctrl-]
    KEY_ESCAPE = 0x1B,
    KEY_DELETE = 0x7F,
};

void terminal_open(Terminal *terminal)
{
    *terminal = (Terminal){0};
    tcgetattr(STDIN_FILENO, &terminal->saved);
    struct termios raw = terminal->saved;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)(IXON | ICRNL);
    raw.c_cc[VMIN] = 1;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    interrupt_catch();
    // The alternate screen, with no cursor and no wrapping.
    fputs(CSI "?1049h" CSI "?25l" CSI "?7l" CSI "2J", stdout);
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > SCREEN_ROWS)
        printf(CSI "%dH" CSI "2mCtrl-] leaves" CSI "m", SCREEN_ROWS + 1);
}

void terminal_close(Terminal *terminal)
{
    fputs(CSI "m" CSI "?7h" CSI "?25h" CSI "?1049l", stdout);
    fflush(stdout);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &terminal->saved);
    for (unsigned row = 0; row < SCREEN_ROWS; row++)
        g_free(terminal->rows[row]);
}

static void add_text(GString *line, const Screen *screen, unsigned row)
{
    bool inverse = false;
    for (unsigned column = 0; column < screen_columns(screen); column++) {
        uint8_t code = screen_code(screen, row, column);
        char character = screen_shown_character(screen, code);
        bool cursor = code == SCREEN_CHEQUER && character == '#';
        if (inverse != (code < 0x80 || cursor)) {
            inverse = !inverse;
            g_string_append(line, inverse ? CSI "7m" : CSI "m");
        }
        g_string_append_c(line, cursor ? ' ' : character);
    }
}

// A patch of the picture takes its commonest colour other than black, so that thin lines show.
static const uint8_t *patch_colour(const Picture *picture, unsigned left, unsigned top,
                                   unsigned width)
{
    unsigned counts[PICTURE_COLOURS] = {0};
    unsigned best = 0;
    for (unsigned i = 0; i < 4 * width; i++) {
        uint8_t colour = picture->dots[top + i / width][left + i % width];
        if (colour && ++counts[colour] > counts[best])
            best = colour;
    }
    return picture_palette[best];
}

static void add_graphics(GString *line, const Picture *picture, unsigned columns, unsigned row)
{
    unsigned width = PICTURE_WIDTH / columns;
    for (unsigned left = 0; left < PICTURE_WIDTH; left += width) {
        const uint8_t *upper = patch_colour(picture, left, row * 8, width);
        const uint8_t *lower = patch_colour(picture, left, row * 8 + 4, width);
        g_string_append_printf(line, CSI "38;2;%d;%d;%d;48;2;%d;%d;%dm▀", upper[0], upper[1],
                               upper[2], lower[0], lower[1], lower[2]);
    }
}

static void show(Terminal *terminal, const Screen *screen)
{
    g_autofree Picture *picture = g_new0(Picture, 1);
    if (!screen->switches->text)
        picture_draw(picture, screen, NULL);
    for (unsigned row = 0; row < SCREEN_ROWS; row++) {
        GString *line = g_string_new(NULL);
        if (screen_row_is_text(screen, row))
            add_text(line, screen, row);
        else
            add_graphics(line, picture, screen_columns(screen), row);
        if (g_strcmp0(line->str, terminal->rows[row]) != 0)
            printf(CSI "%uH" CSI "K%s" CSI "m", row + 1, line->str);
        g_free(terminal->rows[row]);
        terminal->rows[row] = g_string_free(line, false);
    }
    fflush(stdout);
}

// Returns how many bytes the key took.
static size_t press(Script *script, const char *bytes)
{
    if (bytes[0] == KEY_ESCAPE && (bytes[1] == '[' || bytes[1] == 'O')) {
        size_t last = 2 + strspn(bytes + 2, "0123456789;");
        if (bytes[last] >= 'A' && bytes[last] <= 'D')
            script_press(script, "\x0B\x0A\x15\x08"[bytes[last] - 'A']); // up, down, right, left
        return last + (bytes[last] != '\0');
    }
    if (bytes[0] == KEY_DELETE)
        script_press(script, '\b');
    else if ((uint8_t)bytes[0] < 0x80)
        script_press(script, (char)(bytes[0] == '\n' ? '\r' : bytes[0]));
    return 1;
}

bool terminal_frame(Terminal *terminal, const Screen *screen, Script *script)
{
    show(terminal, screen);
    gint64 now = g_get_monotonic_time();
    terminal->next_frame =
        MAX(terminal->next_frame + G_USEC_PER_SEC / TERMINAL_FRAMES_PER_SECOND, now);
    g_usleep((gulong)(terminal->next_frame - now));
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) <= 0)
        return !interrupt_came();
    char bytes[4096] = "";
    if (read(STDIN_FILENO, bytes, sizeof bytes - 1) <= 0 || strchr(bytes, KEY_LEAVE))
        return false;
    for (const char *next = bytes; *next;)
        next += press(script, next);
    return true;
}
