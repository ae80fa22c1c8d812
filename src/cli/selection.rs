//! The flags that choose measures and categories.

use crate::api::selection::SelectionRequest;
use crate::measure::MEASURES;

const MEASURES_HELP: &str = "Measures, with commas between, or `all` (--help lists them)";

fn measures_long_help() -> String {
    let mut help = "Measures, with commas between; or `all`, or `paper` for the first thirteen\n".to_owned();
    for measure in MEASURES {
        help += &format!("\n{}: {}", measure.name, measure.description);
    }
    help
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measures and categories")]
pub struct MeasureArgs {
    #[arg(long, value_delimiter = ',', value_name = "NAME,..", help = MEASURES_HELP, long_help = measures_long_help())]
    pub measures: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measures and categories")]
pub struct CategoryArgs {
    /// Categories, such as NP,SBAR,WH=WHNP+WHPP; `labels` for every base label; `relations` for every
    /// dependency relation [default: the dialect's]
    #[arg(long, value_name = "NAME,..")]
    pub categories: Option<String>,
}

#[derive(clap::Args)]
pub struct SelectionArgs {
    #[command(flatten)]
    measures: MeasureArgs,
    #[command(flatten)]
    categories: CategoryArgs,
    /// Add a category: the phrases that match a pattern of `search`, as in 'subject=/^NP-SBJ/'; repeatable
    #[arg(long, value_name = "NAME=PATTERN", help_heading = "Measures and categories")]
    select: Vec<String>,
}

impl SelectionArgs {
    pub fn request(&self) -> SelectionRequest {
        SelectionRequest {
            measures: self.measures.measures.clone(),
            categories: self.categories.categories.clone(),
            select: self.select.clone(),
        }
    }
}
