//! EV Nova and Kestrel: plug-ins, KDL, their checks and their writers.

mod containers;
mod faults;
mod images;
mod kdl;
mod sprites;
mod support;
mod writing;
