//! Starts the page, and follows the browser's own events.

use gloo_utils::window;

use super::app::App;
use super::browser::clock::Alarm;
use super::browser::dom::listen;
use super::state::{install, update};
use super::workers::{Pool, set_script_url};
use super::{input, visits};

pub fn start(worker_url: String) {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    set_script_url(worker_url);
    let pool = Pool::new(|slot, event| update(|app| app.hear_worker(slot, event)));
    let app = App::new(pool, Alarm::new(|| update(|app| app.alarm.silence())));

    listen(&window(), &["popstate", "hashchange"], |_| update(App::read_address));
    listen(&window(), &["pagehide"], |_| visits::store_place());
    listen(&window(), &["resize"], |_| update(App::redraw));
    for media in [&app.shell.prefers_dark, &app.shell.prints] {
        listen(media, &["change"], |_| update(App::redraw_now));
    }
    listen(&window(), &["beforeprint", "afterprint"], |event| {
        update(|app| {
            app.shell.is_printing = event.type_() == "beforeprint";
            app.redraw_now();
        });
    });
    // Any update draws the figures that have come into sight.
    listen(&window(), &["scroll"], |_| update(|_| {}));
    input::listen_to_user();

    install(app);
    update(|app| {
        app.read_address();
        visits::stored_place().into_iter().for_each(|place| app.scroll.go_to(place));
    });
}
