//! The ways in which mods get their cards registered.

use kineo_formats::Severity;

use crate::support::{Mod, findings, ids, layers};

/// The mod lists exactly these cards, follows its loader to all of them, and is clean.
#[track_caller]
fn assert_follows(files: Mod, expected: &[&str]) {
    let document = files.read();
    assert_eq!(ids(&document), expected);
    for entry in document.listed() {
        assert!(!format!("{:?}", entry.facts).contains("cannot be followed"), "{}", entry.id);
    }
    assert_eq!(findings(&document), "");
}

fn card(key: &str) -> String {
    format!("SMODS.Joker {{ key = '{key}', MOVING }}")
}

#[test]
fn a_loader_that_recurses_through_folders_is_followed() {
    let loader = "
        local root = '' .. SMODS.current_mod.path
        local nfs = require('nativefs')
        local function load_folder(folder)
            local names = nfs.getDirectoryItems(root .. folder)
            table.sort(names, function(a, b) return a > b end)
            for _, name in ipairs(names) do
                local path = folder .. '/' .. name
                local info = love.filesystem.getInfo(root .. '/' .. path)
                if info and info.type == 'directory' then
                    load_folder(path)
                elseif name:lower():find('%.lua$') and name:sub(1, 1) ~= '_' then
                    local ok, problem = pcall(function() assert(SMODS.load_file(path))() end)
                    if not ok then sendErrorMessage(problem) error(problem) end
                end
            end
        end
        load_folder('src')";
    let files = Mod::new(loader).with("src/a.lua", &card("a")).with("src/b/c/d.lua", &card("d"));
    assert_follows(
        files.with("src/_notes.lua", "SMODS.Joker { key = 'x', atlas = 'no' }"),
        &["j_t_d", "j_t_a"],
    );
}

#[test]
fn items_that_are_buffered_sorted_and_registered_by_their_type_are_followed() {
    let loader = "
        if not Shared then Shared = {} end
        Shared.config = SMODS.current_mod.config
        Shared.buffer = {}
        for _, file in ipairs(NFS.getDirectoryItemsInfo(SMODS.current_mod.path .. 'items')) do
            local chunk, problem = SMODS.load_file('items/' .. file.name)
            if problem then error(problem) end
            local result = chunk()
            if result and Shared.config[result.name] ~= false then
                if result.init then result:init() end
                for _, item in ipairs(result.items or {}) do
                    if not item.order then item.order = 0 end
                    if SMODS[item.object_type] then
                        if not Shared.buffer[item.object_type] then Shared.buffer[item.object_type] = {} end
                        local list = Shared.buffer[item.object_type]
                        list[#list + 1] = item
                    end
                end
            end
        end
        for class, items in pairs(Shared.buffer) do
            table.sort(items, function(a, b) return a.order < b.order end)
            for i = 1, #items do SMODS[class](items[i]) end
        end";
    let items = |key, order| {
        format!(
            "return {{ name = '{key}', items = {{ {{ object_type = 'Joker', key = '{key}', order = {order}, MOVING }} }} }}"
        )
    };
    let blind = "local atlas = { object_type = 'Atlas', key = 'chips', path = 'sheet.png', px = 2, py = 2,
            atlas_table = 'ANIMATION_ATLAS', frames = 2 }
        return { name = 'c', items = { atlas, { object_type = 'Blind', key = 'c', atlas = 'chips' } } }";
    let files =
        Mod::new(loader).with("items/a.lua", &items("a", 2)).with("items/b.lua", &items("b", 1));
    assert_follows(files.with("items/c.lua", blind), &["j_t_b", "j_t_a", "bl_t_c"]);
}

#[test]
fn paths_that_are_sliced_behind_a_callable_table_are_followed() {
    let loader = "
        local Source = setmetatable({}, { __call = function(self, text)
            return setmetatable({ path = text:sub(text:find(':') + 1) }, { __index = self })
        end })
        function Source:load() return load(NFS.read(SMODS.Mods.Test.path .. self.path .. '.lua'))() end
        for _, text in pairs { first = 'joker:cards/a' } do Source(text):load() end";
    assert_follows(Mod::new(loader).with("cards/a.lua", &card("a")), &["j_t_a"]);
}

#[test]
fn cards_that_need_another_mod_or_a_setting_are_listed() {
    let loader = "
        local files = {}
        if next(SMODS.find_mod('Other')) then table.insert(files, 'a') end
        if (SMODS.Mods.Third or {}).can_load and SMODS.current_mod.config.on then files[#files + 1] = 'b' end
        for _, name in ipairs(files) do SMODS.load_file(name .. '.lua')() end";
    let late = format!("if not Entropy then return end {}", card("b"));
    let files = Mod::new(loader).with("a.lua", &card("a")).with("b.lua", &late);
    assert!(files.read().listed().all(|entry| format!("{:?}", entry.facts).contains("depending")));
    assert_follows(files, &["j_t_a", "j_t_b"]);
}

#[test]
fn a_wrapper_around_a_class_is_followed() {
    let code = "
        local original = SMODS.Joker
        SMODS.Joker = function(card) card.atlas = card.atlas or 'row' return original(copy_table(card)) end
        SMODS.Joker { key = 'a' }";
    assert_follows(Mod::new(code), &["j_t_a"]);
}

#[test]
fn cards_are_found_when_the_loader_is_in_another_mod() {
    let frames = "animation = { frames = { pos = Strip(2) } }";
    let document = Mod::new("Library.load_folder(SMODS.current_mod.path .. 'src')")
        .with("old/a.lua", &card("a"))
        .with(
            "src/a.lua",
            &format!("SMODS.Joker {{ key = 'a', atlas = 'cards', pos = {{}}, {frames} }}"),
        )
        .with(
            "src/b.lua",
            "return { items = { { object_type = 'Tag', key = 'b', atlas = 'row' } } }",
        )
        .with("src/c.lua", "Sleeves.Sleeve { key = 'c', atlas = 'row' }")
        .with("src/d.lua", "return { MOVING }")
        .with("src/z.lua", "function Strip(y) return { { x = 0, y = y } } end")
        .read();
    assert_eq!(ids(&document), ["j_t_a", "t_c", "tag_t_b", "d@1"]);
    assert_eq!(layers(&document, "j_t_a"), ["pos: 0,2@0.1"]);
    assert_eq!(findings(&document), "");
}

#[test]
fn cards_that_a_hook_registers_are_found() {
    let hook =
        format!("local old = Game.start_up function Game:start_up() old(self) {} end", card("a"));
    assert_eq!(ids(&Mod::new(&hook).read()), ["j_t_a"]);
}

#[test]
fn a_dead_copy_loses_to_the_file_that_is_loaded_and_its_faults_are_no_errors() {
    let document = Mod::new("SMODS.load_file('z.lua')()")
        .with("a.lua", "SMODS.Joker { key = 'a', atlas = 'gone', animation = {} }")
        .with("z.lua", &card("a"))
        .read();
    assert_eq!(layers(&document, "a"), ["pos: 0,0@0.1 1,0@0.1"]);
    assert_eq!(findings(&document), "");
}

#[test]
fn a_fault_is_an_error_only_in_a_file_that_is_likely_to_be_loaded() {
    let severity = |loader: &str| {
        let document =
            Mod::new(loader).with("src/a.lua", "SMODS.Joker { key = 'a', atlas = 'gone' }").read();
        document.findings().first().map(|finding| finding.severity)
    };
    assert_eq!(severity("Library.load('src')"), Some(Severity::Error));
    assert_eq!(severity("SMODS.load_file(Library.pick())()"), Some(Severity::Warning));
    assert_eq!(severity("local cardanim_cfg = {} SMODS.load_file(G.macro)()"), None);
}

#[test]
fn a_mod_is_not_taken_to_be_mostly_dead() {
    let files = Mod::new("Library.load_all()").with("a.lua", &card("a")).with("b.lua", &card("b"));
    let document = files.read();
    assert_eq!((ids(&document), findings(&document)), (vec!["j_t_a", "j_t_b"], String::new()));
}

#[test]
fn decoys_are_not_cards() {
    let code = "
        -- SMODS.Joker { key = 'comment', atlas = 'row' }
        local unused = { object_type = 'Joker', key = 'unused', MOVING }
        if false then SMODS.Joker { key = 'off', MOVING } end
        SMODS.Joker { key = 'still', atlas = 'cards', calculate = function(self, card)
            card.animation = { macro = { type = 'skim' } }
        end }";
    assert_follows(Mod::new(code), &[]);
}

#[test]
fn a_file_that_does_not_parse_hides_no_other() {
    let loader =
        "for _, name in ipairs { 'a', 'b' } do assert(SMODS.load_file(name .. '.lua'))() end";
    let document = Mod::new(loader).with("a.lua", "x = = 1").with("b.lua", &card("b")).read();
    assert_eq!(ids(&document), ["j_t_b"]);
    assert!(findings(&document).starts_with("a.lua:1:"));
}

#[test]
fn a_mod_opens_by_its_manifest_and_in_part_by_a_file_or_folder() {
    let loader = "SMODS.load_file('cards/a.lua')() SMODS.load_file('b.lua')()";
    let files = Mod::new(loader).with("cards/a.lua", &card("a")).with("b.lua", &card("b"));
    for whole in ["mod.json", "start.lua"] {
        assert_eq!(ids(&files.read_part(whole)), ["j_t_a", "j_t_b"]);
    }
    for part in ["cards", "cards/a.lua"] {
        assert_eq!(ids(&files.read_part(part)), ["j_t_a"]);
    }
}

#[test]
fn a_folder_may_hold_several_mods_and_a_header_will_do_for_a_manifest() {
    let nested =
        Mod::joker("MOVING").0.into_iter().map(|(path, bytes)| (format!("one/{path}"), bytes));
    let header = format!("\u{feff}--- STEAMODDED HEADER\r\n--- MOD_ID: Second\r\n{}", card("b"));
    assert_eq!(
        ids(&Mod(nested.collect()).with("two/two.lua", &header).read()),
        ["j_t_a", "j_seco_b"]
    );
}

#[test]
fn dofile_runs_its_file() {
    let files = Mod::new("dofile(SMODS.current_mod.path .. 'a.lua')").with("a.lua", &card("a"));
    assert_follows(files, &["j_t_a"]);
}
