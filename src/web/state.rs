//! The page's one state, and the one way to change it.

use std::cell::RefCell;

use super::app::App;

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub(crate) fn install(app: App) {
    APP.set(Some(app));
}

/// Changes the state, and brings the page up to date with it.
pub(crate) fn update(change: impl FnOnce(&mut App)) {
    APP.with(|app| {
        // An event that an update itself raises, such as a blur, is none of the user's doing.
        if let Ok(Some(app)) = app.try_borrow_mut().as_deref_mut() {
            let turn = app.begin_turn();
            change(app);
            app.end_turn(turn);
        }
    });
}
