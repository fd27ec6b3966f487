// Starts the page.

/** @import { Catalogue } from "./types.js" */
import { followAddress } from "./address.js";
import { mountDial } from "./dial.js";
import { mountDownload } from "./download.js";
import { mountFindings } from "./findings.js";
import { mountGallery } from "./gallery.js";
import { mountHeader } from "./header.js";
import { mountKeys } from "./keys.js";
import { followChoices, followSaves, nextCatalogue } from "./session.js";
import { mountSheet } from "./sheet.js";
import { mountSidebar } from "./sidebar.js";
import { mountSkim } from "./skim.js";
import { mountStage } from "./stage.js";
import { update } from "./state.js";
import { mountTheme } from "./theme.js";
import { mountTimeline } from "./timeline.js";
import { mountTransport } from "./transport.js";

mountTheme();
const catalogue = /** @type {Catalogue} */ (await nextCatalogue());
update({ catalogue });
followAddress(catalogue.opening);
followChoices();
followSaves();

// The stage measures the room that the others leave it, so it comes last.
mountHeader();
mountGallery();
mountFindings();
mountSidebar();
mountDial();
mountTransport();
mountTimeline();
mountSheet();
mountSkim();
mountDownload();
mountKeys();
mountStage();
