// What the engine asks of its page. web/imports.js provides these, and web/page.js does the work.
#pragma once

#include <cstddef>

extern "C" {

// Text goes as a pointer and a size.

void page_say(const char* text, std::size_t size, bool complaint);
/// Ends the game, and shows why.
void page_fail(const char* text, std::size_t size);
double page_now();
double page_random();

/// Returns the size of a file that the page holds, and copies it if `into` is given. It is -1 if
/// there is no such file, and -2 if the file could not be fetched or inflated.
int page_read(const char* name, std::size_t name_size, bool stored, char* into);
/// Stores a file for later runs, or offers it as a download.
void page_write(const char* name, std::size_t name_size, bool stored, const char* bytes,
                std::size_t size, bool packed);
void page_erase(const char* name, std::size_t name_size, bool keep_copy);
/// Offers RGBA pixels as a PNG download.
void page_write_picture(const char* name, std::size_t name_size, const void* pixels, int width,
                        int height);

/// Gives the title, before it starts.
void page_describe(const char* title, std::size_t size);
/// Adds an on-screen button or stick. `ControlForm` gives the form.
void page_add_control(const char* name, std::size_t size, int form, int index);
/// Asks for a sound in the pack to be decoded before the game starts.
void page_add_sound(const char* file, std::size_t size);
/// Copies a decoded sound from frame `first` on, left and right in turn. Returns the frames copied.
int page_read_sound(const char* file, int first, float* stereo, int most);

/// The name of the WebGL2 device, as `page_read` copies a file. -1 if there is none.
int page_device(char* into);
/// Shows RGBA pixels.
void page_show(const void* pixels, int width, int height);
void page_set_fullscreen(bool wanted);
void page_set_modes(bool takes_text, bool captures_mouse);
void page_copy_text(const char* text, std::size_t size);

/// Opens the one socket, to the relay at "ADDRESS:PORT". False if it is not of that form.
bool page_connect(const char* address, std::size_t size);
void page_disconnect();
void page_send(const char* packet, std::size_t size);
/// Copies up to `most` bytes of the next packet, and returns how many. -1 if none has come.
int page_receive(char* into, std::size_t most);
}
