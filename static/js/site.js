// Every page loads this module. Start-up joins those that it imports into it, in this order.
// The first remembers the page as it was sent.
import "./fragments.js";
import "./forms.js";
import "./dialogs.js";
import "./refresh.js";
import "./widgets.js";
import "./arrival.js";
import "./navigation.js";
import "./messages.js";
import "./polling.js";
import "./unsaved.js";
import "./outbox.js";
import "./optimistic.js";
import "./waiting.js";
import "./downloads.js";
// An offline copy's modules use these too.
export * from "./messages.js";
export * from "./offline.js";
export * from "./taps.js";
