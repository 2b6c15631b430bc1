//! `--solutions DIR`: a mirror of the input tree, with each row's printed answer.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};

use super::sheet::Item;
use crate::cli::exit::{Usage, cannot};
use crate::cli::source::is_stdin;

pub struct Outputs {
    folder: PathBuf,
}

impl Outputs {
    pub fn new(folder: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let probe = || {
            fs::create_dir_all(folder)?;
            tempfile::tempfile_in(folder)?;
            fs::canonicalize(folder)
        };
        let real = probe().map_err(cannot("write to", folder))?;
        let is_inside = |path: &&PathBuf| path.canonicalize().is_ok_and(|it| it.starts_with(&real));
        if let Some(input) = inputs.iter().find(is_inside) {
            let (input, folder) = (input.display(), folder.display());
            bail!(Usage(format!(
                "the input {input} lies in --solutions {folder}; choose another folder"
            )));
        }
        Ok(Self { folder: folder.into() })
    }

    pub fn has(&self, input: &Path, item: &Item) -> bool {
        self.path(input, item).is_file()
    }

    pub fn write(
        &self,
        input: &Path,
        item: &Item,
        print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.path(input, item);
        let write = || {
            let parent = path.parent().unwrap_or(&self.folder);
            // An input that has gained rows needs a folder where its one output was.
            if item.output.is_some() && parent.is_file() {
                _ = fs::remove_file(parent);
            }
            fs::create_dir_all(parent)?;
            let mut file = BufWriter::new(File::create(&path)?);
            print(&mut file)?;
            file.flush()
        };
        write().map_err(cannot("write", &path))
    }

    /// It stays inside the folder, whatever the input's path is.
    fn path(&self, input: &Path, item: &Item) -> PathBuf {
        let input = path_clean::clean(if is_stdin(input) { Path::new("stdin") } else { input });
        let parts = input.components().filter_map(|part| match part {
            Component::Normal(name) => Some(name),
            Component::ParentDir => Some("__".as_ref()),
            _ => None,
        });
        let mut path = self.folder.clone();
        path.extend(parts.chain(item.output.as_ref().map(AsRef::as_ref)));
        path
    }
}
